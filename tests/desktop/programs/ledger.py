"""A Tk program, which accessibility can't see into. It logs what is done to it."""

import json
import sys
import tkinter as tk


def log(*entry):
    with open(sys.argv[1], "a", encoding="utf-8") as file:  # noqa: PTH123
        print(json.dumps(entry), file=file)


def post():
    log("post", account.get(), code.get())
    for field in (account, code):
        field.delete(0, "end")


def grab(event):
    global grabbed
    grabbed = event.x, event.y


def drop(event):
    if (event.x, event.y) != grabbed:
        log("drag", event.x - grabbed[0], event.y - grabbed[1])


def other_screen(_):
    for widget in root.winfo_children():
        widget.destroy()
    tk.Button(root, text="Erase all", bg="gray30", command=lambda: log("erased")).pack(
        fill="both", expand=True
    )


root = tk.Tk(className="Ledger")
root.title("Ledger")
root.geometry("400x300+300+200")
root.option_add("*Font", "TkDefaultFont")
account, code = tk.Entry(root, insertofftime=0), tk.Entry(root, insertofftime=0)
for top, label, field in ((10, "Account", account), (50, "Code", code)):
    tk.Label(root, text=label).place(x=10, y=top, height=26)
    field.place(x=90, y=top, width=200, height=26)
# These keep to the bottom right corner, so their places change with the window's size.
corner = {"relx": 1, "rely": 1, "y": -40, "width": 90, "height": 30}
tk.Button(root, text="Post", command=post).place(x=-100, **corner)
tk.Button(root, text="Void", command=lambda: log("void")).place(x=-200, **corner)
board = tk.Canvas(root, bg="white")
board.place(x=10, y=100, width=380, height=140)
board.bind("<Button-1>", grab)
board.bind("<ButtonRelease-1>", drop)
board.bind("<Double-Button-1>", lambda event: log("double", event.x, event.y))
board.bind("<Button-3>", lambda event: log("right", event.x, event.y))
board.bind("<Button-5>", lambda _: log("down"))
root.bind("<Control-Shift-K>", lambda _: log("shortcut"))
root.bind("<F2>", other_screen)
root.bind("<F9>", lambda _: log("F9"))
root.mainloop()
