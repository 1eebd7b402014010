"""python library.py FOLDER PORT: a library on SQLAdmin. Prints the port, once it is serving."""

import socket
import sys
from datetime import date

import uvicorn
from sqladmin import Admin, ModelView
from sqlalchemy import ForeignKey, create_engine
from sqlalchemy.orm import DeclarativeBase, Mapped, mapped_column, relationship
from starlette.applications import Starlette


class Base(DeclarativeBase):
    pass


class Author(Base):
    __tablename__ = "author"
    id: Mapped[int] = mapped_column(primary_key=True)
    name: Mapped[str]

    def __str__(self):
        return self.name


class Book(Base):
    __tablename__ = "book"
    id: Mapped[int] = mapped_column(primary_key=True)
    title: Mapped[str] = mapped_column(unique=True)
    shelf: Mapped[str | None]
    due: Mapped[date | None]
    author_id: Mapped[int | None] = mapped_column(ForeignKey("author.id"))
    author: Mapped[Author | None] = relationship()


class Authors(ModelView, model=Author):
    pass


class Books(ModelView, model=Book):
    column_list = (Book.title,)
    column_searchable_list = (Book.title,)
    form_ajax_refs = {"author": {"fields": ("name",)}}  # noqa: RUF012
    page_size = 3


engine = create_engine(f"sqlite:///{sys.argv[1]}/db.sqlite3")
Base.metadata.create_all(engine)
admin = Admin(app := Starlette(), engine)
for view in (Authors, Books):
    admin.add_view(view)
listener = socket.create_server(("127.0.0.1", int(sys.argv[2])))
print(listener.getsockname()[1], flush=True)
uvicorn.Server(uvicorn.Config(app, access_log=False)).run([listener])
