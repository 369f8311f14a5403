"""For a question's mail: the orders that it can change, ready to copy, and their forecast."""

from pbem.forecast.checking import check_orders
from pbem.forecast.telling import outlook_lines
from pbem.orders.revising import offered_for_change, orders_standing
from pbem.orders.writing import Table, order_file
from pbem.reading.tables import plain
from pbem.reports.at_issue import preferences_at_issue
from pbem.rules.questions import Question
from pbem.text.letters import StandingAnswer
from pbem.text.order_words import in_own_words
from pbem.view.view import View


def as_they_stand(view: View) -> StandingAnswer | None:
    if not (view.question and view.owes_orders and view.orders) or view.setup_step:
        return None
    tables = offered_for_change(view) | {"this-season": _preferences(view, view.question)}
    text = order_file(view.occasion | in_own_words(view, tables))
    return StandingAnswer(text, outlook_lines(check_orders(text.encode(), "", view)))


def _preferences(view: View, question: Question) -> Table:
    """A list that is not given is shown empty, to be filled in."""
    if question.is_about_the_card:
        return {}
    orders = orders_standing(view)
    given = plain(view.me.standing.updated(orders.standing).overlaid(orders.this_season))
    at_issue = preferences_at_issue(view, question)
    return {key: given.get(key, []) for key, options in at_issue.items() if options or key in given}
