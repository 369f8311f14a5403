"""The report's map on a phone, on a desktop and on paper, in headless Chromium."""

import pytest

from tests.support.browsing import IN_A_BROWSER, watched
from tests.support.driving import done

pytestmark = IN_A_BROWSER

LETTERS = """() => {
  const text = document.querySelector("#map use[href='#triangle'] + text");
  return parseFloat(getComputedStyle(text).fontSize) * text.getScreenCTM().a;
}"""
COVERED = """() => {
  const things = [...document.querySelectorAll(".moves ~ g :is(use, text, circle)")];
  const points = [...document.querySelectorAll(".moves > g")].flatMap((arrow) => {
    const [line, head] = [arrow.querySelector("path"), arrow.querySelector("use")];
    const along = Array.from({ length: 40 }, (_, n) => (n * line.getTotalLength()) / 39);
    return along
      .map((length) => line.getPointAtLength(length).matrixTransform(line.getScreenCTM()))
      .concat(new DOMPoint().matrixTransform(head.getScreenCTM()));
  });
  const found = points.flatMap(({ x, y }) => document.elementsFromPoint(x, y));
  return things.filter((thing) => found.includes(thing)).map((thing) => thing.outerHTML);
}"""


@pytest.fixture(scope="module")
def reports(tmp_path_factory):
    """The folders of a four-player game's first report, whose map is far wider than a phone."""
    path = tmp_path_factory.mktemp("map") / "war"
    done(
        "new", path, "--seed=phone", *(f"--player={name}" for name in ("ann", "bob", "cat", "dan"))
    )
    return next(path.glob("turns/*/reports"))


@pytest.fixture(scope="module")
def phone(browser):
    size = {"width": 390, "height": 844}
    return watched(browser.new_page(viewport=size, has_touch=True, is_mobile=True))


class Map:
    def __init__(self, page, folder):
        self.page = page
        page.goto((folder / "report.html").as_uri())
        page.locator("#map").evaluate("map => map.scrollIntoView()")
        self.frame, self.told = page.locator("#map .table"), page.locator("#map .told")
        box = self.frame.bounding_box()
        self.x, self.y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    @property
    def letters(self):
        """The font size of a unit's letters, in pixels of the screen."""
        return self.page.evaluate(LETTERS)

    @property
    def place(self):
        """Where the board's corner lies, from the frame's."""
        board, frame = self.frame.locator("svg").bounding_box(), self.frame.bounding_box()
        return board["x"] - frame["x"], board["y"] - frame["y"]

    @property
    def is_whole(self):
        board, frame = self.frame.locator("svg").bounding_box(), self.frame.bounding_box()
        fits = all(board[side] <= frame[side] + 1 for side in ("width", "height"))
        return fits and min(self.place) > -1

    @property
    def scrolled(self):
        return self.page.evaluate("scrollY")

    def press(self, name):
        self.page.get_by_role("button", name=name).click()

    def swipe(self, *fingers):
        """Each finger goes from one (x, y) to another, measured from the middle of the frame."""
        screen = self.page.context.new_cdp_session(self.page)
        for step in range(5):
            points = [
                {"x": self.x + x + (u - x) * step / 4, "y": self.y + y + (v - y) * step / 4}
                for (x, y), (u, v) in fingers
            ]
            kind = "touchMove" if step else "touchStart"
            screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
        screen.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})


def test_a_phone_opens_on_the_realm_and_tells_of_a_tapped_area_on_the_screen(phone, reports):
    board = Map(phone, reports / "ann")
    assert board.letters >= 10
    assert phone.evaluate("document.documentElement.scrollWidth") <= 390
    phone.evaluate("down => scrollBy(0, -down)", 700 - board.y)  # the map's foot is off the screen
    phone.touchscreen.tap(board.x + 12, 710)
    assert "held by you" in board.told.text_content()
    told = board.told.bounding_box()
    assert 0 < told["y"] < told["y"] + told["height"] <= 844
    board.told.tap()
    assert (board.told.text_content(), phone.faults) == ("", [])


def test_a_spectator_starts_close_up_and_the_whole_map_shows_and_prints(phone, reports):
    board = Map(phone, reports / "public")
    start = board.place
    assert board.letters >= 10
    board.press("Whole map")
    assert board.is_whole
    board.press("Close up")
    assert (board.place, board.is_whole) == (start, False)
    phone.emulate_media(media="print")
    printed = board.is_whole
    phone.emulate_media(media="screen")
    assert printed


def test_fingers_move_and_zoom_the_map_and_a_swipe_up_scrolls_the_page(phone, reports):
    board = Map(phone, reports / "public")
    (x, y), scrolled = board.place, board.scrolled
    board.swipe(((0, 0), (-80, 0)))
    assert board.place == pytest.approx((x - 80, y), abs=1)
    board.swipe(((-40, 0), (-40, -80)), ((40, 0), (40, -80)))
    assert board.place[1] == pytest.approx(y - 80, abs=12)
    board.swipe(((-40, 0), (-80, 0)), ((40, 0), (80, 0)))
    assert board.letters > 17
    assert (board.scrolled, board.told.text_content()) == (scrolled, "")
    board.swipe(((0, 100), (0, -100)))
    phone.wait_for_function("from => scrollY > from", arg=scrolled)


def test_a_mouse_and_keys_move_the_map_and_a_drag_is_no_click(tab, reports):
    board = Map(tab, reports / "public")
    board.press("Close up")
    board.press("Zoom in")
    (x, y), letters = board.place, board.letters
    tab.mouse.move(board.x, board.y)
    tab.mouse.down()
    tab.mouse.move(board.x - 30, board.y - 20)
    tab.mouse.up()
    assert board.place == pytest.approx((x - 30, y - 20), abs=1)
    assert board.told.text_content() == ""
    tab.keyboard.press("ArrowLeft")
    assert board.place[0] > x
    tab.keyboard.press("-")
    assert board.letters < letters
    tab.keyboard.press("0")
    assert board.is_whole

    letters, scrolled = board.letters, board.scrolled
    tab.mouse.wheel(0, 50)
    tab.wait_for_function("from => scrollY > from", arg=scrolled)
    assert board.letters == letters
    tab.keyboard.down("Control")
    tab.mouse.wheel(0, -100)
    tab.keyboard.up("Control")
    tab.wait_for_function(f"from => ({LETTERS})() > from", arg=letters)


def test_an_arrow_goes_around_the_names_and_tokens_in_its_way(tab, game):
    army = {"owner": "ann", "units": {"footman": 2, "bowman": 2, "knight": 1}, "name": "Long Acres"}
    game.start(areas={"HA": army, "1A": army | {"rune": "real"}})
    game.play(ann={"card": "mobilize", "march": [{"to": "1B", "from": {"HA": {"knight": 1}}}]})
    tab.goto(game.file("ann", "map.svg").as_uri())
    assert tab.locator(".moves > g").count() == 1
    assert tab.evaluate(COVERED) == []
