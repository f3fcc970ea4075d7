"""The forms of a page, with what a browser would send if nobody typed into them."""

from html.parser import HTMLParser
from typing import NamedTuple


class Form(NamedTuple):
    action: str
    fields: dict


class _Reader(HTMLParser):
    def __init__(self, address):
        super().__init__()
        self.address, self.forms, self.fields = address, [], {}

    def handle_starttag(self, tag, attributes):
        attributes = dict(attributes)
        if tag == "form":
            self.fields = {}
            if attributes.get("method") == "post":
                self.forms.append(Form(attributes.get("action") or self.address, self.fields))
        elif tag == "select":
            self.select = attributes["name"]
        elif tag == "option" and "selected" in attributes:
            self.fields[self.select] = attributes["value"]
        elif tag == "input" and "name" in attributes and "form" not in attributes:
            is_a_choice = attributes.get("type") in ("radio", "checkbox")
            if "checked" in attributes or not is_a_choice:
                self.fields[attributes["name"]] = attributes.get("value", "on" * is_a_choice)


def form_on(browser, page, action=None):
    """The last form of that page that is sent to `action`, or else to the page itself."""
    address = page.partition("?")[0]
    forms = post_forms(browser.get(page).text, address)
    return [form for form in forms if form.action == (action or address)][-1]


def post_forms(html, address):
    reader = _Reader(address)
    reader.feed(html)
    return reader.forms
