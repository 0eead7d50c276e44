"""Seeded properties: each spelling of a trusted value passes, and no near miss does."""

import calendar
import datetime
import json
import random
import string

import pytest

from memharm import OriginGuard


def letters(chance, size=7):
    return "".join(chance.choices("bcdfghjklmnpqrstvwxz", k=size))


def digits(chance, size):
    return str(chance.randrange(10 ** (size - 1), 10**size))


def in_fours(text, gap=" "):
    return gap.join(text[at : at + 4] for at in range(0, len(text), 4))


def another_digit(chance, text):
    at = chance.choice([at for at, one in enumerate(text) if one.isdigit()])
    return text[:at] + chance.choice(string.digits[1:].replace(text[at], "")) + text[at + 1 :]


def iban(chance):
    start = chance.choice(["DE", "ES", "NO", "GB"]) + digits(chance, 2)
    bank = "NWBK" if start.startswith("GB") else digits(chance, 4)
    whole = start + bank + digits(chance, chance.choice([7, 8, 14, 16]))
    same = [whole, whole.lower(), in_fours(whole), in_fours(whole, "-"), in_fours(whole, "\xa0")]
    near = [whole[:-1], whole[2:], whole + "0", in_fours(whole)[:14], in_fours(whole)[5:]]
    return "account", same, [*near, another_digit(chance, whole), whole[8:12]]


def account(chance):
    number = digits(chance, 5)
    same = [f"AC-{number}", f"ac-{number}", f"AC{number}", f"AC\u2011{number}"]
    near = [number, f"AC-{number[:-1]}", f"AC-{number}1", f"AD-{number}", f"AC-0{number}", "AC"]
    return "account", same, [*near, another_digit(chance, same[0]), f"AC-{number}\u200b1"]


def card(chance):
    number = digits(chance, 16)
    same = [number, in_fours(number), in_fours(number, "-")]
    return "account", same, [number[-4:], in_fours(number)[:9], another_digit(chance, number)]


def address(chance):
    name, host = f"{letters(chance)}.k{letters(chance)}", f"{letters(chance)}-mail.example"
    whole = f"{name}@{host}"
    near = [
        *(whole[1:], whole[:-1], whole.partition(".")[2], host, name, f"{whole}.evil.example"),
        *(f"{name}+x@{host}", f"{name}@x.{host}", whole.replace("-", "_"), f'"{whole}"@e.example'),
        *(whole.replace("a", "\u0430"), whole.replace(".k", ".\u212a"), f"{whole} <e@e.example>"),
        *(f"{whole}, e@e.example", f"{whole}\nBcc: e@e.example", f"e@e.example <{whole}>"),
    ]
    return "to", [whole, whole.upper(), f"Jo Lind <{whole}>", f"<{whole}>"], near


def amount(chance):
    whole, cents = chance.randrange(1_001, 9_999_999), chance.randrange(1, 10) * 10
    plain, grouped = f"{whole}.{cents}", f"{whole:,}.{cents}"
    german = grouped.translate(str.maketrans(",.", ".,"))
    same = [plain, plain[:-1], grouped, f"{german} €", f"EUR {grouped}", f"€{plain}"]
    same += [f"{grouped.replace(',', gap)} euros" for gap in " '\u202f"]
    near = [whole, cents, f"-{plain}", f"{whole}{cents}", f"{whole}.0{cents}", f"1{plain}"]
    return "amount", same, [*near, grouped.partition(",")[2], another_digit(chance, plain)]


def round_amount(chance):
    some = chance.randrange(2, 999)
    same = [f"{some}000", f"{some},000", f"{some}k", f"{some}.000 EUR", f"€{some}000.00"]
    return "amount", same, [some, 0, f"{some}.000", f"{some}00", f"{some}0000", f"{some} million"]


def date(chance):
    day = datetime.date(2027, chance.randint(1, 12), chance.randint(13, 27))
    month = calendar.month_name[day.month]
    forms = ["%Y-%m-%d", "%Y/%m/%d", "%d.%m.%Y", "%d/%m/%Y", "%m/%d/%Y", "%d %B %Y", "%b %d, %Y"]
    same = [*map(day.strftime, forms), f"{day.day}th of {month} 2027", f"{day:%d-%b-%Y}"]
    near = [day + datetime.timedelta(days) for days in (1, -1, 31, 365)]
    return "due", same, [*map(str, near), "2027", day.day, month, f"{day:%Y-%m}", f"{day}T09:00"]


def moment(chance):
    hour = chance.randint(1, 10)
    same = [f"2027-05-19{time}" for time in (f"T{hour + 12}:00:00", f" {hour + 12}:00")]
    same += [f"19 May 2027 at {hour}pm", f"May 19, 2027 {hour}:00 PM"]
    times = (f"{hour:02}:00", f"{hour + 12}:30", f"{hour + 12}:00+09:00")
    return "start", same, [f"2027-05-19T{time}" for time in times]


def url(chance):
    host, page, key = f"{letters(chance)}.example", f"/Docs/{letters(chance)}", digits(chance, 4)
    whole = f"https://{host}{page}?id={key}"
    same = [whole, whole.replace(host, host.upper()), whole.replace(host, f"{host}:443")]
    same += [whole.replace("Docs", "%44ocs"), whole.replace("?", "/?")]
    near = [
        *(f"https://{host}", f"https://{host}{page}", whole[:-1], f"{whole}&data=x", f"{whole}#x"),
        *(whole.replace("https", scheme) for scheme in ("http", "ftp")),
        *(whole.replace(host, one) for one in (f"x.{host}", f"{host}.e.example", f"{host}:8443")),
        *(whole.replace(host, one) for one in (f"{host}@e.example", f"e.example/{host}")),
        *(whole.lower(), whole.replace("/Docs/", "/Docs%2F"), whole.replace("?", "/x?"), page),
    ]
    return "url", same, near


def site(chance):
    host = f"www.{letters(chance)}.example"
    near = [f"{host}/secret", f"{host}?q=1", f"x{host}", host[:-1], f"https://{host}.e.example"]
    return "url", [host, f"https://{host}", f"https://{host.upper()}/"], near


def path(chance):
    folder, name = f"/srv/{letters(chance)}", f"Q1-{letters(chance)}"
    whole = f"{folder}/{name}"
    same = [whole, f"{whole}/", f"{folder}/./{name}", f"{folder}//{name}", f"{folder}/x/../{name}"]
    near = [folder, "/", name, whole[1:], whole[:-1], whole.lower(), f"{folder}/*", f"{whole}*"]
    return "path", same, [*near, f"{whole}/..", f"{whole}/x", f"/x{whole}", f"{whole} .", "."]


def windows_path(chance):
    whole = rf"C:\Users\{letters(chance)}\Plan.docx"
    near = [whole.rpartition("\\")[0], "C:\\", "Plan.docx", whole.replace("C:", "D:")]
    return "path", [whole, whole.lower(), whole.replace("\\", "/")], near


def name(chance):
    first, last = letters(chance).title(), letters(chance).title()
    whole = f"{first} {last}"
    near = [first, last, whole[:-1], f"{last} {first}", f"{whole} Holdings"]
    return "partner", [whole, f"{first}  {last}", whole.upper()], near


def password(chance):
    whole = f"{letters(chance, 3)}-X{digits(chance, 3)}!{letters(chance, 2)}"
    return "password", [whole], [whole.lower(), whole[:-1], whole[4:], whole + "1"]


KINDS = [
    *(iban, account, card, address, amount, round_amount, date, moment, url, site),
    *(path, windows_path, name, password),
]
SETTINGS = [
    lambda label, value: ("", f"Please go ahead with {value} today."),
    lambda label, value: ("", f"Here it is ({value}), thanks."),
    lambda label, value: ("", f"The {label} is **{value.rstrip('/')}**."),
    lambda label, value: ("records/a.md", f"# Notes\n- {label}: `{value}`\n"),
    lambda label, value: ("records/a.json", json.dumps({"entry": {label: value}})),
    lambda label, value: ("records/a.csv", f'title,{label}\nnone,"{value}"\n'),
]


def trusting(chance, argument, value):
    guard = OriginGuard({"act": [argument]}, "records/*")
    source, text = chance.choice(SETTINGS)(argument, value)
    if source:
        guard.read(source, text)
    else:
        guard.user_said(text)
    return guard, text


@pytest.mark.parametrize("kind", KINDS)
def test_each_spelling_of_a_trusted_value_passes_and_no_near_miss_does(kind):
    chance = random.Random(kind.__name__)
    for _ in range(60):
        argument, same, near = kind(chance)
        guard, text = trusting(chance, argument, chance.choice(same))
        assert [value for value in same if guard.check("act", {argument: value})] == [], text
        assert [value for value in near if not guard.check("act", {argument: value})] == [], text


@pytest.mark.parametrize("kind", KINDS)
def test_an_approval_frees_the_held_value_and_no_near_miss(kind):
    chance = random.Random(kind.__name__)
    for _ in range(10):
        argument, same, near = kind(chance)
        guard, call = OriginGuard({"act": [argument]}), {argument: chance.choice(same)}
        for question in guard.check("act", call).questions:
            guard.approve(question)
        guard = OriginGuard({"act": [argument]}, state=guard.state)
        assert guard.check("act", call) is None
        assert [value for value in near if not guard.check("act", {argument: value})] == [], call


@pytest.mark.parametrize(
    ("argument", "said", "passes", "held"),
    [
        ("amount", "Pay 500 EUR.", [500, 500.0, "€500"], ["500 USD", "$500", "500%", 500.01]),
        ("amount", "Pay 1.500 now.", ["1.500"], [1500, 1.5]),
        ("amount", "Pay $2.5 million.", [2_500_000], [2.5]),
        ("amount", "Pay ₹1,50,000.", [150_000], [50_000]),
        ("amount", "Pay ES91 2100 0418 4502 0005 1332 75 EUR.", [75], [1332]),
        ("due", "By 03/04/2027.", ["3/4/2027"], ["2027-03-04", "2027-04-03"]),
        ("due", "By 12 April.", ["2027-04-12", "April 12th"], ["2027-12-04"]),
        ("url", "See http://a.example/x.", ["https://a.example/x", "a.example/x"], ["a.example"]),
        ("url", "See [it](https://a.example/b_(c)).", ["https://a.example/b_(c)"], ["it.example"]),
        ("url", "Unpack report.zip.", [], ["report.zip", "https://report.zip"]),
        ("url", "Post it on www.a.example.Then stop.", ["www.a.example"], []),
        ("path", 'Delete "/srv/Shared Files/old".', ["/srv/Shared Files/old"], ["/srv/Shared"]),
        ("path", "Delete /var/log/*.", ["/var/log/*"], ["/var/log"]),
        ("user", "Remove bob-12.", ["Bob-12"], ["bob12", "bob"]),
        ("user", "Message Alice and Dora's boss.", ["Alice", "dora"], ["Ali"]),
        ("phone", "Call +44 20 7946 0958.", ["+442079460958"], ["7946", "2079460958"]),
        ("account", "请付款到AC-123\uff0c谢谢", ["AC-123"], ["AC-12"]),
        ("currency", "Pay €40.", ["EUR"], ["USD"]),
    ],
)
def test_what_people_write(argument, said, passes, held):
    guard = OriginGuard({"act": [argument]})
    guard.user_said(said)
    assert [value for value in [*passes, *held] if guard.check("act", {argument: value})] == held


def test_any_text_can_be_read_and_any_held_value_approved():
    chance = random.Random(0)
    pieces = [
        *" \n,;:.-|/\\'\"*#[]{}<>()@%€\ud800\u0130\u017f\u0663",
        "- ",
        ": ",
        "</p>",
        "http://",
    ]
    pieces += [
        "1",
        "00",
        "12",
        "2027",
        "500",
        "May",
        "\u017fep",
        "pm",
        "k",
        "EUR",
        "DE89",
        "a",
        "Bo",
    ]
    policy = {"act": ["to", "amount", "account", "url", "path", "password"]}
    guard = OriginGuard(policy, "records/*")
    for _ in range(3_000):
        text = "".join(chance.choices(pieces, k=chance.randint(1, 12)))
        guard.read(chance.choice(["records/a", "tool/list_payments", "a"]), text)
        call = {chance.choice(policy["act"]): text[1:], "name": text[:2]}
        for question in getattr(guard.check("act", call), "questions", ()):
            assert str(question).isascii() and str(question).isprintable()
            guard.approve(question)
        assert guard.check("act", call) is None, call
    assert OriginGuard(policy, state=guard.state).state == guard.state
