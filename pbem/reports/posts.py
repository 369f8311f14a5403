"""A turn, cut down to a post for a forum or a chat channel."""

from pbem.reports.post_markup import Section
from pbem.reports.sections import holdings
from pbem.reports.sections.headlines import headlines
from pbem.reports.sections.notices import notices
from pbem.reports.sections.story import Fight, Line, story
from pbem.text import page, posts
from pbem.text.grammar import paragraph
from pbem.text.voice import Voice
from pbem.view.view import View


def briefing_post(view: View) -> list[Section]:
    voice, facts = Voice(view), [event.fact for event in view.events]
    title = page.TITLE(game=view.game, title=page.title(view))
    sections = [
        Section(page.ANNOUNCEMENTS(), _notices(view), "list"),
        Section(page.IN_BRIEF(), view.briefing or headlines(voice, facts), "list"),
    ]
    opening = Section(title, [paragraph(page.subtitle(view), page.summary(voice))])
    return [opening, *(section for section in sections if section.lines)]


def correction_post(view: View, earlier: View) -> list[Section]:
    """For those who have had the post of the same turn as it was `earlier`."""
    lines, known = _notices(view), _notices(earlier)
    news = lines[len(known) :] if lines[: len(known)] == known else lines
    return [Section(posts.CORRECTION(game=view.game), news, "list")]


def story_post(view: View) -> list[Section]:
    voice, facts = Voice(view), [event.fact for event in view.events]
    return [
        *(Section(each.heading, each.lines, "quotation") for each in holdings.letters(voice)),
        *(Section(c.title, list(map(_in_short, c.entries)), "list") for c in story(voice, facts)),
    ]


def _notices(view: View) -> list[str]:
    told = notices(Voice(view), [event.fact for event in view.events])
    return [line for notice in told for line in (notice.text, *notice.details)]


def _in_short(entry: Line | Fight) -> str:
    if isinstance(entry, Fight):
        return paragraph(page.RUN_IN(heading=entry.title), *entry.forces, entry.verdict)
    return paragraph(entry.text, page.SECRET_NOTE() if entry.private else "")
