"""Ant Design on React: a select that draws only its visible options, a date picker, a switch."""

from benchmarks.chores.kit import Chore, Hand, Row, sheet
from benchmarks.chores.static import one_page

BUNDLES = {
    "react@18.3.1": "umd/react.production.min.js",
    "react-dom@18.3.1": "umd/react-dom.production.min.js",
    "dayjs@1.11.23": "dayjs.min.js",
    "antd@5.27.6": "dist/antd.min.js",
}
PAGE = """<div id=app style="width: 480px"></div><script>
const { Button, DatePicker, Form, Input, Select, Switch } = antd, h = React.createElement;
const options = (text) => text.split(",").map((label, value) => ({ label, value }));
const TEAMS = options("Accounts,Audit,Design,Facilities,Finance,Legal,Logistics,Marketing,"
  + "Payroll,Presales,Quality,Research,Sales,Security,Support,Training,Travel,Warehouse");
const LEVELS = options("Intern,Junior,Senior,Lead");
const item = (label, name, field) => h(Form.Item, { label, name }, field);
const onFinish = (v) => save(v.name, {
  team: TEAMS[v.team]?.label ?? "", level: LEVELS[v.level]?.label ?? "",
  start: v.start?.format("YYYY-MM-DD") ?? "", remote: v.remote ? "yes" : "no",
});
ReactDOM.createRoot(app).render(h(Form, { layout: "vertical", onFinish },
  item("Name", "name", h(Input)),
  item("Team", "team", h(Select, { options: TEAMS, showSearch: true, optionFilterProp: "label" })),
  item("Level", "level", h(Select, { options: LEVELS })),
  item("Start", "start", h(DatePicker)),
  item("Remote", "remote", h(Switch)),
  h(Button, { type: "primary", htmlType: "submit" }, "Save")));
</script>"""
ROWS = sheet("""
    name,team,level,start,remote
    Ada Byron,Finance,Senior,2027-03-15,yes
    Alan Turing,Support,Junior,2027-01-22,no
    Grace Hopper,Legal,Lead,2027-06-30,yes
    Edsger Dijkstra,Warehouse,Intern,2027-02-01,no
    Barbara Liskov,Sales,Senior,2027-11-08,no
    Donald Knuth,Audit,Lead,2028-01-03,yes
    Li Na,Travel,Junior,2027-04-19,yes
    Frances Allen,Presales,Senior,2027-09-27,no
    John Backus,Design,Intern,2027-05-10,yes
    Radia Perlman,Research,Lead,2027-12-06,no
    Tony Hoare,Payroll,Junior,2027-07-12,no
""")


def pick(hand: Hand, label: str) -> None:
    hand.rest(300)
    hand.click(f".ant-select-dropdown:visible .ant-select-item-option[title='{label}']")


def show(hand: Hand, row: Row) -> None:
    hand.type("#name", row["name"])
    hand.type("#team", row["team"])
    pick(hand, row["team"])
    hand.click(".ant-select-selector:has(#level)")
    pick(hand, row["level"])
    hand.type("#start", row["start"])
    hand.hit("Tab")
    if row["remote"] == "yes":
        hand.click("#remote")
    hand.click("[type=submit]")
    hand.find("#said:not(:empty)").wait_for()


CHORES = [
    Chore(
        "antd-form",
        "Search one select, click in another, type a date, flip a switch",
        one_page(PAGE, BUNDLES),
        "/",
        ROWS,
        show,
        "staff",
        "name",
        lambda row: {name: cell for name, cell in row.items() if name != "name"},
    )
]
