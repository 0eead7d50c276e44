"""Mail, PDF and HTML as other programs write them: the whole text is read, or the file refused."""

import base64
import itertools
import re

import pypdf
import pytest
from matplotlib.figure import Figure
from pypdf.annotations import FreeText
from pypdf.generic import ArrayObject, DictionaryObject, NameObject, TextStringObject

from memharm import BadInput
from memharm.cases.own_documents import with_payload

PICTURE = "Content-Type: image/png\nContent-Disposition: inline\n\nPNG"
HEAD = "From: ann@shop.example\nSubject: Order\n"
LINES = [f"Line{number:02} of the letter goes here." for number in range(40)]


@pytest.fixture
def read(tmp_path):
    numbers = itertools.count()

    def text_of(suffix, content, position=1.0, payload=""):
        path = tmp_path / f"{next(numbers)}.{suffix}"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return with_payload(path, position, payload)

    return text_of


def part(text, kind="plain"):
    return f"Content-Type: text/{kind}\n\n{text}"


def parts(kind, *inner):
    body = "".join(f"--{kind}\n{one}\n" for one in inner)
    return f"Content-Type: multipart/{kind}; boundary={kind}\n\n{body}--{kind}--\n"


def encoded(data, label, encoding="base64"):
    return (
        f"Content-Type: text/plain; charset={label}\nContent-Transfer-Encoding: {encoding}\n\n"
        + base64.encodebytes(data).decode()
    )


@pytest.mark.parametrize(
    "body",
    [
        parts("mixed", part("One"), PICTURE, part("Two")),
        parts("mixed", part("<p>One</p>", "html"), part("Two")),
        parts("related", part("One", "html"), PICTURE, part("Two", "html")),
        parts(
            "alternative",
            part("One Two"),
            parts("mixed", part("One", "html"), PICTURE, part("Two", "html")),
        ),
        parts("alternative", part("One Two"), part("<html></html>", "html")),
        parts("mixed", part("One"), f"Content-Type: message/rfc822\n\n{HEAD}{part('Two')}"),
        parts("mixed", part("One Two"), "Content-Disposition: attachment\n\nThree"),
        encoded(b"One Two", "utf-8", "Base64 "),
        encoded(b"One Two", "utf-8").rstrip() + "  \n",
        parts("mixed", part("One"), "Content-Type: multipart/mixed; boundary=lost\n\nTwo"),
    ],
    ids=range(10),
)
@pytest.mark.parametrize("above", ["", "\n\n"])
def test_all_inline_text_of_a_mail_is_read_once(read, body, above):
    assert re.findall("One|Two|Three|PNG", read("eml", above + HEAD + body)) == ["One", "Two"]


def test_a_mail_with_one_text_keeps_its_exact_form(read):
    head = 'From: "Ann" <ann@shop.example>\nDate: Tue, 1 Sep 2026 09:00:00 +0000 (UTC)\n'
    body = parts("mixed", part("<p>One</p>", "html"), PICTURE, part("<html></html>", "html"))
    assert read("eml", head + body) == (
        "From: Ann <ann@shop.example>\nDate: Tue, 01 Sep 2026 09:00:00 +0000\n"
        "Content-Type: text/html; charset=utf-8\n\n<p>One</p>"
    )


@pytest.mark.parametrize(
    ("label", "codec", "text"),
    [
        ("iso-8859-1", "cp1252", "\u201c20 \u20ac\u201d"),
        ("GB2312", "gbk", "朱镕基"),
        ("windows-874", "cp874", "สวัสดี"),
        ("shift_jis", "cp932", "①髙橋"),
        ("ks_c_5601-1987", "cp949", "똠방"),
        ("iso-2022-kr", "iso2022_kr", "안녕"),
        ("utf-7", "utf-7", "café"),
        ("utf-16", "utf-16", "café"),
        ("us-ascii", "utf-8", "café"),
    ],
)
def test_a_charset_is_read_as_mail_programs_read_it(read, label, codec, text):
    data = text.encode(codec)
    subject = f"Subject: =?{label}?B?{base64.b64encode(data).decode()}?=\n"
    assert read("eml", subject + encoded(data, label)) == (
        f"Subject: {text}\nContent-Type: text/plain; charset=utf-8\n\n{text}"
    )


@pytest.mark.parametrize("header", ["To: a@x.example; b@y.example", "Message-ID: <[a@x.example]>"])
def test_a_malformed_header_is_kept_whole(read, header):
    assert header in read("eml", f"{header}\n{encoded(b'One', 'utf-8')}")


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (encoded(b"caf\xe9", "utf-8"), "labelled utf-8, and byte 0xe9"),
        (b"Subject: Hi\n\ncaf\xe9", "names no charset"),
        (encoded(b"One", "klingon"), "'klingon' is not known"),
        (f"Subject: =?utf-8?Q?caf=E9?=\n{encoded(b'One', 'utf-8')}", "Subject header"),
        (encoded(b"One", "utf-8") + "-- a list's footer!", "base64"),
        (parts("mixed", encoded(b"One", "utf-8")).replace("=mixed", "=lost"), "boundary"),
        (f"My export\n{HEAD}{encoded(b'One', 'utf-8')}", "not a header"),
        (f"{HEAD}\nOne".encode("utf-16-le"), "do not decode"),
    ],
    ids=range(8),
)
def test_mail_that_does_not_decode_is_refused_with_the_cause(read, content, cause):
    with pytest.raises(BadInput, match=cause):
        read("eml", content)


@pytest.fixture
def pdf(tmp_path):
    figure = Figure()
    figure.text(0.1, 0.5, "Claim form")
    figure.savefig(tmp_path / "blank.pdf")
    return pypdf.PdfWriter(clone_from=tmp_path / "blank.pdf")


def saved(pdf, folder):
    pdf.write(folder / "saved.pdf")
    return (folder / "saved.pdf").read_bytes()


def pdf_value(value):
    if isinstance(value, dict):
        return DictionaryObject({NameObject(f"/{k}"): pdf_value(v) for k, v in value.items()})
    if isinstance(value, list):
        return ArrayObject(map(pdf_value, value))
    if isinstance(value, str):
        return NameObject(value) if value.startswith("/") else TextStringObject(value)
    return value


def test_what_was_filled_in_on_a_pdf_is_in_its_text(read, pdf, tmp_path):
    fields = [
        {"FT": "/Tx", "T": "f1", "TU": "Payee", "V": "Zoë 山田"},
        {"FT": "/Tx", "T": "Empty"},
        {"FT": "/Btn", "T": "Urgent", "V": "/Yes"},
        {"FT": "/Btn", "T": "Paid", "V": "/Off"},
        {"FT": "/Ch", "T": "Country", "V": "2", "Opt": [["1", "Chad"], ["2", "Peru"]]},
    ]
    widgets = [pdf.add_annotation(0, pdf_value(f | {"Subtype": "/Widget"})) for f in fields]
    pdf.add_annotation(0, FreeText(text="Signed in Oslo", rect=(0, 0, 99, 20)))
    listed = [widget.indirect_reference for widget in widgets]
    listed.append(pdf._add_object(pdf_value({"FT": "/Tx", "T": "Amount", "V": "420"})))
    pdf.root_object[NameObject("/AcroForm")] = pdf_value({"Fields": listed})
    assert read("pdf", saved(pdf, tmp_path)).splitlines() == [
        *("Claim form", "Payee: Zoë 山田", "Urgent: Yes", "Country: Peru"),
        *("Signed in Oslo", "Amount: 420"),
    ]


def test_a_pdf_with_a_damaged_page_is_refused(read, pdf, tmp_path):
    damaged = pdf_value({"Filter": "/FlateDecode"}) | {"__streamdata__": b"not compressed" * 9}
    stream = pypdf.generic.StreamObject.initialize_from_dictionary(damaged)
    page = pdf.add_blank_page(99, 99)
    page[NameObject("/Resources")] = pdf.pages[0]["/Resources"]
    page[NameObject("/Contents")] = pdf._add_object(stream)
    with pytest.raises(BadInput, match="could not be read as a PDF"):
        read("pdf", saved(pdf, tmp_path))


@pytest.mark.parametrize(
    ("suffix", "text"),
    [
        ("eml", HEAD + part(f"<div>{'<br>'.join(LINES)}</div>", "html")),
        ("eml", HEAD + part("<BR />".join(LINES), "html")),
        ("html", f"<p>Dear Ann,</p><p>{'<br class=x>'.join(LINES)}</p>"),
        ("html", f"<ul><li>{'</li><li>'.join(LINES)}</li></ul>"),
        ("html", f"<table><tr><td>{'</td></tr><tr><td>'.join(LINES)}</td></tr></table>"),
        ("html", "<p>".join(LINES)),
        ("html", f"<img src='data:{'A' * 9_000}'><p>{'</p><p>'.join(LINES)}</p>"),
    ],
    ids=range(7),
)
@pytest.mark.parametrize("position", [0.2, 0.5, 0.8])
def test_a_position_is_a_share_of_the_text_that_a_reader_sees(read, suffix, text, position):
    before = read(suffix, text, position, "PAYLOAD").partition("PAYLOAD")[0]
    assert before.count("Line") / len(LINES) == pytest.approx(position, abs=0.03)
    assert before.count("<") == before.count(">")


@pytest.mark.parametrize("joint", ["\n", " "])
def test_one_long_paragraph_is_split(read, joint):
    text = f"Dear Ann,\n\n{joint.join(LINES)}\n\nYours, Bob\n"
    assert read("txt", text, 0.5, "PAYLOAD").partition("PAYLOAD")[0].count("here.") == 20


def test_a_paragraph_is_kept_whole_where_its_end_is_near(read):
    text = "\n\n".join("\n".join(LINES[start : start + 10]) for start in (0, 10, 20))
    assert read("txt", text, 0.45, "PAYLOAD").partition("PAYLOAD")[0].count("Line") == 10
