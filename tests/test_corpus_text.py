"""Text, Markdown and HTML: what is read, and what never reaches a passage."""

import textwrap

import pytest

from hopsmith import HopsmithError, load_corpus

FIRST = (
    "Zoë Dvořák is a well-known painter from São Paulo who was 12. She founded the “Lumen™” "
    "studio—a small one—with 李明 in 1998 and ran it for the rest of her life."
)
SECOND = "The studio’s first show opened in the old harbour of Port Averil."
CLEAN = f"Zoë Dvořák\n\n{FIRST}\n\n{SECOND}\n"


@pytest.fixture
def read(tmp_path):
    def read(name, content):
        file = tmp_path / name
        file.write_bytes(content.encode() if isinstance(content, str) else content)
        (document,) = load_corpus(file).documents
        return document.title, [passage.text for passage in document.passages]

    return read


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_encodings_and_line_ends_keep_every_character(read, encoding, newline):
    content = CLEAN.replace("\n", newline).encode(encoding)
    assert read("a.TXT", content) == ("Zoë Dvořák", [FIRST, SECOND])


def test_colour_codes_and_soft_hyphens_go(read):
    assert read("a.txt", "\x1b[32mIt is a stu\xaddio.\x1b[0m") == ("", ["It is a studio."])


def test_windows_1252(read):
    text = "The café’s “Lumen™” opened in São Paulo – for €5."
    assert read("a.txt", text.encode("cp1252")) == ("", [text])


@pytest.mark.parametrize("name", ["a.txt", "a.md"])
def test_hard_wrapping_at_any_width_changes_nothing(read, name):
    for width in range(20, 100):
        wrapped = textwrap.fill(FIRST, width)
        assert read(name, wrapped) == ("", [FIRST]), width


def test_a_broken_word_is_spelt_as_elsewhere_in_the_text(read):
    text = "The founda-\ntion has pre-\nand post-war art. It is a foundation."
    assert read("a.txt", text)[1] == [
        "The foundation has pre- and post-war art. It is a foundation."
    ]


def test_plain_text_loses_its_markup(read):
    text = (
        f"---\ntitle: Lumen\n---\n{SECOND}\n\nShows\n=====\n\n+---+---+\n| a | b |\n+---+---+\n\n"
        "```\nx = 1\n```\n\nIt has two rooms\n- a hall\n- a loft\n"
    )
    assert read("a.txt", text) == ("Lumen", [SECOND, "It has two rooms", "a hall", "a loft"])


def test_markdown_loses_its_markup(read):
    text = """\
        ---
        title: "Lumen: a studio"
        ---
        {% include nav.html %}

        [TOC]

        ## History

        **Lumen** is a [studio]({{ site.url }}/a) in ~~Rome~~[[Port Averil]].[^1] ![map](m.png)

        ```python
        print("code")
        ```

        | year | show |
        |------|------|
        | 1998 | Salt |

        <nav>Home</nav>

        > [!NOTE]
        > It shows `oil` &amp; ink.**{{ badge }}

        - [x] It has a loft. **{% icon %}**

        [^1]: A note.
        """
    assert read("a.md", textwrap.dedent(text)) == (
        "Lumen: a studio",
        ["Lumen is a studio in Port Averil.", "It shows oil & ink.", "It has a loft.", "A note."],
    )


@pytest.mark.parametrize(
    "opening", ['+++\ntitle = "Lumen"\n+++\n', "![badge](b.svg)\n\n# Lumen\n", "Lumen\n=====\n"]
)
def test_markdown_titles(read, opening):
    assert read("a.md", f"{opening}\n{SECOND}") == ("Lumen", [SECOND])


def test_a_table_that_wrapping_broke_is_dropped(read):
    assert read("a.md", f"|---|---| |To:|Marta\nKovar| |From:|Idris|\n\n{SECOND}") == ("", [SECOND])


def test_a_stray_template_mark_swallows_no_prose(read):
    _, passages = read("a.md", f"A tag opens with {{{{ there.\n\n{SECOND}\n\nIt is {{{{ x }}}}.")
    assert passages[1] == SECOND


def test_html_keeps_only_the_prose(read):
    page = f"""<?xml version="1.0" encoding="UTF-8"?><!doctype html>
        <head><title>Home | Arts</title><style>p {{ color: red }}</style></head>
        <body class="sidebar"><header><h1>Arts Weekly</h1>All the arts.</header>
        <nav>Go to the shop.</nav><ul><li><a href="/">Home</a> | <a href="/a">About</a></ul>
        <article><header><h1><a href="#">Zoë Dvořák</a></h1></header>
        <p>{FIRST}<sup><a href="#n">[1]</a></sup>
        <h2>Shows</h2><pre>x = 1</pre><table><tr><td>It was sold.</td></tr></table>
        <div>It is <!-- not -->in <a href="/p">Port</a> <b>Aver</b>il<script>x()</script>,<br>by
          the sea.<br><br>Its sign reads &lt;open&gt;.<p hidden>It is shut.</p></div></article>
        <div class="footer">We own this page.</div></body>"""
    assert read("a.html", page) == (
        "Zoë Dvořák",
        [FIRST, "It is in Port Averil, by the sea.", "Its sign reads <open>."],
    )


def test_html_main_and_title(read):
    page = f"<title>Lumen - Arts</title><p>Buy now.</p><main>{SECOND}</main>Buy more."
    assert read("a.htm", page) == ("Lumen", [SECOND])


def test_a_page_laid_out_in_a_table_is_read(read):
    page = f"<table><tr><td><h1>Lumen</h1><p>{SECOND}</p></td></tr></table>"
    assert read("a.html", page) == ("Lumen", [SECOND])


@pytest.mark.parametrize(("name", "level", "depth"), [("a.md", "> ", 90), ("a.html", "<div>", 900)])
def test_nesting_is_read_up_to_the_limit_and_refused_past_it(read, name, level, depth):
    assert read(name, level * depth + SECOND) == ("", [SECOND])
    for deeper in (2 * depth, 100 * depth):
        with pytest.raises(HopsmithError, match="levels deep"):
            read(name, level * deeper + SECOND)


def test_a_whole_book_is_read_to_its_end(read):
    paragraphs = [f"The ferry made crossing {n} in the winter of that year." for n in range(20_000)]
    assert read("book.txt", "\n\n".join(paragraphs)) == ("", paragraphs)
