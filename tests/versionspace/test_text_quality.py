"""Does the intended program win the vote? Rows before `?` are shown, and the rest predicted."""

import json
import random

import pytest

from versionspace import text
from versionspace.text import language

CHORES = [
    "Ada Lovelace>A. Lovelace ? Grace Brewster Hopper>G. Hopper ; Émile O'Hara>É. O'Hara",
    "Ada Lovelace>alovelace@x.org ? Alan Turing>aturing@x.org",
    "Ada|Lovelace>LOVELACE, Ada ? Mary Ann|de Witt>DE WITT, Mary Ann",
    "Ada Lovelace>AL ? Grace Brewster Hopper>GBH",
    "ada LOVELACE>Ada Lovelace ? alan m turing>Alan M Turing",
    "  too   many spaces >too many spaces ? one  more>one more",
    "Hello Big World>hello-big-world ? One Two>one-two",
    "camelCaseName>camel_case_name ? fooBar>foo_bar",
    "(555) 123-4567>5551234567 ? 555.222.3333>5552223333",
    "2065550142>(206) 555-0142 ; +1 312-867-5309>(312) 867-5309 ? 415.222.3333>(415) 222-3333",
    "https://www.example.com/a?x=1>example.com ? http://shop.co.uk/>shop.co.uk",
    "C:\\a\\b\\report.final.pdf>report.final ? D:\\x.txt>x",
    "Widget (blue) x>blue ; Big thing (dark red)>dark red ? Cup (a b c) y>a b c",
    "No 12 Total: $1,234.50>1234.50 ; 1 2 Total: $10.00 or 3>10.00 ? Total: $7.25 in 4>7.25",
    "4111111111111234>****1234 ? 378282246310005>****0005",
    "A7>000A7 ? BX12>0BX12",
    "5 Main Street>5 Main St ; Street 7>St 7 ? 12 Long Street East>12 Long St East",
    "1234.5>1.234,50 ? 7>7,00 ; 1234567.891>1.234.567,89",
    "1.234,5>1234.50 ? 7,25>7.25",
    "0.256>25.6% ? 0.0712>7.1%",
    "1234567>1.2M ? 25600000>25.6M",
    "7>007 ? 42>042 ; 1234>1234",
    "41>42 ? 99>100",
    "1>1st ? 22>22nd ; 13>13th",
    "3.2>4 ? 7.9>8 ; 5>5",
    "137>125 ; 74>50 ? 201>200",
    "4.20>4.99 ; 17.65>17.99 ? 8.10>8.99",
    "17>10-19 ? 5>0-9 ; 100>100-109",
    "17>15 to 20 ? 21.5>20 to 25",
    "2024-03-05>March 5th, 2024 ? 2021-12-22>December 22nd, 2021",
    "5 March 2024>2024-03-05 ? Dec 22, 2021>2021-12-22 ; 1st of May 1999>1999-05-01",
    "2024-03-05T14:07:09Z>2:07 PM ? 2021-12-22T00:30:00Z>12:30 AM",
    "Tue Mar 5 14:07:09 2024>20240305 ? Wed, 22 Dec 2021 00:30:00 +0100>20211222",
    "a [10/Oct/2000:13:55:36] GET>2000-10-10 13:55 ? b [02/Jan/2010:03:05:36] PUT>2010-01-02 03:05",
    "20240305143709>5 Mar 2024 2PM ? 20211222010203>22 Dec 2021 1AM",
    "2024-08-05>2024-Q3 ? 2021-01-22>2021-Q1",
    "2024-08-05>Mon ? 2021-01-22>Fri",
    "Tue>Tuesday ? Wed>Wednesday",
    "3>March ? 11>November",
    "2024-03-05>2024-04-04 ? 2021-12-22>2022-01-21",
    "2024-02-10>2024-02-29 ? 2021-12-22>2021-12-31",
    "2024-03-06>Week of Mar 4 ? 2021-12-26>Week of Dec 20",
    "14.30>2:30 PM ? 09.05>9:05 AM",
    "14:07>2-3pm ? 09:58>9-10am",
    "09:07>09:00-09:14 ? 23:58>23:45-23:59",
    "2024-03-05 14:37>2024-03-05 15:00 ? 2021-12-22 23:58>2021-12-23 00:00",
    "Ada||King>Ada King ; Alan|M|Turing>Alan M Turing ? Bo||Li>Bo Li ; Cy|Kay|Do>Cy Kay Do",
    "72>pass ; 31>fail ; 55>pass ? 12>fail ; 90>pass",
    "red>stop ; green>go ; amber>wait ? green>go ; red>stop",
]


def rows(written):
    pairs = (row.split(">") for row in written.split(" ; "))
    return [(inputs.split("|"), output) for inputs, output in pairs]


@pytest.mark.parametrize("chore", CHORES)
def test_the_vote_generalises(chore):
    shown, unseen = map(rows, chore.split(" ? "))
    space = text.learn(shown)
    assert [(row, space.predict(row)) for row, _ in unseen] == unseen


@pytest.mark.parametrize("chore", CHORES)
def test_programs_fit_and_survive_storage(chore):
    shown = rows(chore.split(" ? ")[0])
    for program, _ in text.learn(shown).best(20):
        assert [(row, program(row)) for row, _ in shown] == shown
        assert eval(repr(program), vars(language).copy()) == program
        assert text.from_data(json.loads(json.dumps(text.to_data(program)))) == program
        assert "<" not in str(program)


@pytest.mark.parametrize(
    ("example", "words"),
    [
        ("Ada Lovelace>A. Lovelace", "the first letter of x, then '. ', then the last word of x"),
        ("3.14159>3.14 m", "the first number of x with 2 decimals, then ' m'"),
        ("25/12/2024>Dec 25", "x (read day first) written like 'Aug 7'"),
        ("ada>ADA", "x in upper case"),
    ],
)
def test_the_best_program_in_plain_words(example, words):
    assert str(text.learn(rows(example), names=["x"]).best(1)[0].program) == words


def test_an_ambiguous_date_keeps_both_readings_until_an_example_settles_it():
    space = text.learn([(["03/03/2024"], "3 March 2024")])
    first, second, *_ = space.votes(["01/02/2024"])
    assert {first.output, second.output} == {"2 January 2024", "1 February 2024"}
    assert second.probability > 0.25
    settled = space.learn(["25/12/2023"], "25 December 2023")
    assert settled.probability(["01/02/2024"], "1 February 2024") > 0.95


def test_the_right_inputs_are_found_among_thirty():
    chance = random.Random(0)

    def example():
        row = ["".join(chance.choices("abcdefghijklmnop", k=7)).title() for _ in range(30)]
        row[::3] = [str(chance.randrange(1000, 9000)) for _ in range(10)]
        return row, f"{row[17][0]}{row[28]}".lower() + f" owes {int(row[12]):,}.00"

    space = text.learn([example(), example()])
    unseen = [example() for _ in range(5)]
    assert [(row, space.predict(row)) for row, _ in unseen] == unseen
