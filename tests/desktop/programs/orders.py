"""A GTK form. Each order that is saved becomes a line of JSON in the file that is named."""

import json
import sys

import gi

gi.require_versions({"Gdk": "3.0", "Gtk": "3.0"})
from gi.repository import Gdk, Gtk  # noqa: E402

Gdk.set_program_class("Orders")


def log(entry):
    with open(sys.argv[1], "a", encoding="utf-8") as file:  # noqa: PTH123
        print(json.dumps(entry), file=file)


def save(*_):
    order = {
        "name": name.get_text(),
        "city": city.get_text(),
        "password": password.get_text(),
        "count": count.get_value_as_int(),
        "post": post.get_active_text(),
        "gift": gift.get_active(),
        "pay": "Card" if card.get_active() else "Invoice",
        "notes": notes.get_buffer().props.text,
    }
    log(order)
    for field in (name, city, password, notes.get_buffer()):
        field.set_text("")
    count.set_value(1)
    post.set_active(0)
    gift.set_active(False)
    card.set_active(True)
    status.set_text(f"Saved for {order['name']}")


def menu(*items):
    made = Gtk.Menu()
    for each in items:
        made.append(each)
    made.show_all()
    return made


def item(label, *inner):
    made = Gtk.MenuItem(label=label)
    if inner:
        made.set_submenu(menu(*inner))
    else:
        made.connect("activate", lambda _: log(label))
    return made


name, city, password = Gtk.Entry(), Gtk.Entry(max_length=30), Gtk.Entry(visibility=False)
count, post = Gtk.SpinButton.new_with_range(1, 99, 1), Gtk.ComboBoxText()
for option in ("Letter", "Parcel", "Courier"):
    post.append_text(option)
post.set_active(0)
gift, card = Gtk.CheckButton(label="Gift"), Gtk.RadioButton(label="Card")
pay = Gtk.Box()
pay.add(card)
pay.add(Gtk.RadioButton(label="Invoice", group=card))
notes, status, button = Gtk.TextView(accepts_tab=False), Gtk.Label(), Gtk.Button(label="Save")
notes.set_size_request(-1, 40)
button.connect("clicked", save)
for field in (name, city, password):
    field.connect("activate", save)

store = Gtk.ListStore(str, str)
for number in range(1, 31):
    store.append([f"P{number}", f"Product {number}"])
table, pane = Gtk.TreeView(model=store, enable_search=False), Gtk.ScrolledWindow(vexpand=True)
for place, title in enumerate(("Code", "Product")):
    table.append_column(Gtk.TreeViewColumn(title, Gtk.CellRendererText(), text=place))
table.connect("row-activated", lambda _, path, __: log(store[path][0]))
pane.set_size_request(-1, 120)
pane.add(table)

bar, grid = Gtk.MenuBar(), Gtk.Grid(row_spacing=4, column_spacing=8, margin=8)
bar.append(item("Order", item("Print"), item("Export", item("As CSV"), item("As PDF"))))
rows = {"Name": name, "City": city, "Password": password, "Count": count, "Post": post}
rows |= {"": gift, "Pay by": pay, "Notes": notes}
for place, (label, widget) in enumerate(rows.items()):
    widget.set_hexpand(True)
    grid.attach(Gtk.Label(label=label and f"{label}:", xalign=0), 0, place, 1, 1)
    grid.attach(widget, 1, place, 1, 1)
column = Gtk.Box(orientation=Gtk.Orientation.VERTICAL)
for widget in (bar, grid, button, status, *[pane] * ("--products" in sys.argv)):
    column.add(widget)
window, shortcuts = Gtk.Window(title="Orders"), Gtk.AccelGroup()
shortcuts.connect(*Gtk.accelerator_parse("<Control>s"), 0, lambda *_: save() or True)
window.add_accel_group(shortcuts)
window.add(column)
window.connect("destroy", Gtk.main_quit)
window.show_all()
Gtk.main()
