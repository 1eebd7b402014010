"""A desktop program to practise on: python -m traces.expenses. It keeps nothing."""

from __future__ import annotations

import tkinter as tk
from tkinter import ttk


def main() -> None:
    root = tk.Tk(className="Expenses")
    root.title("Expenses")
    page = ttk.Frame(root, padding=16)
    page.pack()
    fields = []
    for row, label in enumerate(("Purpose", "Amount")):
        ttk.Label(page, text=label).grid(row=row, column=0, sticky="w", padx=(0, 12), pady=4)
        fields.append(field := ttk.Entry(page, width=28))
        field.grid(row=row, column=1)
    claims = tk.Listbox(page, height=6)
    claims.grid(row=3, columnspan=2, sticky="ew")

    def claim() -> None:
        claims.insert("end", ": ".join(field.get() for field in fields))
        for field in fields:
            field.delete(0, "end")

    ttk.Button(page, text="Claim", command=claim).grid(row=2, column=1, sticky="e", pady=12)
    root.mainloop()


if __name__ == "__main__":
    main()
