"""A visitor who tries the controls in a random order meets no error that they did not earn."""

import random
import re

import pytest
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg

from tests.ui.browser.actions import expect

STEPS = {"": 16, "analyse": 16, "learn": 12, "models": 8}  # by how many controls a page has
TEXTS = ["bank", "dog", "A cat saw a cat.", "It costs 5 euros. Nobody pays.", "<b>x</b> & 😀", " "]
CONTROLS = {
    "button": "[data-testid=stButton] button, [data-testid=stPopoverButton]",
    "row": ".rows button",
    "toggle": "[data-testid=stCheckbox] label, [role=radiogroup] label",
    "menu": "input[role=combobox]",
    "slider": "[data-testid=stSlider] :is([role=slider], input[type=range])",
    "tab": "[role=tab]",
    "expander": "[data-testid=stExpander] summary",
    "text": "[data-testid=stTextInput] input, [data-testid=stTextArea] textarea",
}
# After these, the rest of the walk would have nothing to try.
LEAVING = ("New analysis", "Add a system", "Delete for good")
LEFT_ALONE = (*LEAVING, "Fast mode")  # that would load the large network
POPOVER_DEAF_MS = 50  # for this long after a popover opens, Streamlit ignores a click outside it
USABLE = """(elements, controls) => elements.flatMap((element, index) => {
    const hidden = !element.checkVisibility({visibilityProperty: true})
        || element.closest("[inert], [data-stale=true], details:not([open]) > :not(summary)");
    if (hidden || element.disabled) return [];
    const kind = Object.keys(controls).find(kind => element.matches(controls[kind]));
    const name = element.getAttribute("aria-label")
        || (element.querySelector("p") ?? element).textContent;
    return [[kind, kind === "row" ? element.parentNode.firstChild.textContent : name, index]];
})"""


class Walk:
    def __init__(self, page, seed):
        self.page, self.seed = page, seed
        self.taken = []
        self.is_running = True

    def start(self, address):
        with self.page.expect_websocket() as opened:
            self.page.goto(address)
        self.socket = opened.value
        self.socket.on("framesent", self._sent)
        self.socket.on("framereceived", self._received)

    def _sent(self, frame):
        if BackMsg.FromString(frame).HasField("rerun_script"):
            self.is_running = True

    def _received(self, frame):
        message = ForwardMsg.FromString(frame)
        if message.HasField("new_session"):
            self.is_running = True
        elif message.HasField("script_finished"):
            self.is_running = message.script_finished == ForwardMsg.FINISHED_EARLY_FOR_RERUN

    def wait_for_the_run(self):
        """The page alone cannot tell a run that is over from one that has yet to begin."""
        self.page.evaluate("new Promise(done => requestAnimationFrame(() => setTimeout(done)))")
        while self.is_running:
            self.socket.wait_for_event("framereceived")
        self.page.wait_for_function(
            """document.querySelector("[data-test-script-state=notRunning]")
            && !document.querySelector("[data-testid=stSkeleton], [data-stale=true]")"""
        )

    def step(self):
        """Use one of the controls that have been used least, so that a short walk reaches many."""
        popover = self.page.get_by_test_id("stPopoverBody")
        in_popover = popover.is_visible()
        elements = (popover if in_popover else self.page).locator(", ".join(CONTROLS.values()))
        usable = [
            control
            for control in elements.evaluate_all(USABLE, CONTROLS)
            if control[1] not in LEFT_ALONE
        ]
        if usable:
            kind, name, index = min(usable, key=lambda control: self._turn(control[1]))
            chance = self._chance(name)
            if kind == "row":
                index = chance.choice([control[2] for control in usable if control[1] == name])
            self.taken.append(name)
            self._use(kind, elements.nth(index), chance)
            self.wait_for_the_run()
        if in_popover:
            self.page.wait_for_timeout(2 * POPOVER_DEAF_MS)
            self.page.mouse.click(1, 500)
            expect(popover).to_be_hidden()
        assert usable or in_popover

    def _chance(self, name):
        """Each control has its own dice, so that a new control leaves the others' order alone."""
        return random.Random(f"{self.seed} {name} {self.taken.count(name)}")

    def _turn(self, name):
        return self.taken.count(name), self._chance(name).random()

    def _use(self, kind, control, chance):
        if kind == "text":
            control.fill(chance.choice(TEXTS))
            control.blur()
        elif kind == "slider":
            control.press(chance.choice(["ArrowLeft", "ArrowRight", "PageUp"]))
        elif kind == "menu":
            control.evaluate("menu => menu.scrollIntoView({block: 'center'})")
            self.wait_for_the_run()  # and for the scrolling, which would close the menu
            control.click()
            options = self.page.get_by_role("option")
            if control.get_attribute("aria-expanded") != "true":
                control.press("ArrowDown")
            options.first.wait_for()
            others = self.page.get_by_role("option", selected=False).all()
            chance.choice(others or [options.first]).click()
            control.press("Tab")  # a menu of several choices stays open
        else:
            control.click()

    def unearned_errors(self):
        shown = self.page.locator(".notice.error, [data-testid=stException]").all_inner_texts()
        return [message for message in shown if not self._is_earned(message)]

    def _is_earned(self, message):
        typed = [box.input_value() for box in self.page.locator(CONTROLS["text"]).all()]
        if re.search("is empty|Type a word", message):
            is_presenting = not typed  # the boxes are then out of sight, but the address has them
            return " " in typed or (is_presenting and re.search(r"[ab]=(\+|%20)&", self.page.url))
        if "Switch one family on" in message:
            return not self.page.locator(".st-key-lesson-body input[type=checkbox]:checked").count()
        return any(f'"{text}" is not a number' in message for text in TEXTS)


@pytest.mark.parametrize("path", STEPS, ids=lambda path: path or "compare")
def test_a_random_walk_meets_no_error(app, visit, path):
    page = visit("about:blank")
    walk = Walk(page, seed=32)
    walk.start(f"{app}/{path}")
    expect(page.locator("h1.title")).to_be_visible()
    if path == "analyse":
        page.get_by_role("button", name="Sample: two similarity models").first.click()
        expect(page.locator(".count")).to_be_visible()
    walk.wait_for_the_run()
    while len(walk.taken) < STEPS[path]:
        walk.step()
        assert not walk.unearned_errors(), walk.taken
