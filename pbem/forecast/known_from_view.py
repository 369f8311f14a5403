"""What a reply may quote, so far as a `report.json` can tell."""

from collections.abc import Sequence
from functools import cached_property

from pbem.orders.form_examples import examples_in
from pbem.reading.addresses import address_in
from pbem.view.view import View


class KnownFromView:
    """It is the `Known` of `orders.replies`. Most files quote nothing, and render nothing."""

    typed: Sequence[str] = ()
    accepted: Sequence[str] = ()
    typed_before: Sequence[str] = ()

    def __init__(self, view: View) -> None:
        self._view = view
        self.key, self.address = view.key, address_in(view.send_to)

    @cached_property
    def slip(self) -> str:
        from pbem.text.letters import reply_slip

        return reply_slip(self._view)

    @cached_property
    def sent(self) -> list[str]:
        from pbem.forecast.order_links import order_links
        from pbem.forecast.ready_orders import short_example
        from pbem.reports.rendering import mail_text, markdown

        view = self._view
        example, links = short_example(view), order_links(view)
        # A mail is worded otherwise if it has a private link, which no view holds.
        return [*(mail_text(view, example, links, url) for url in ("", "link")), markdown(view)]

    @cached_property
    def forms(self) -> list[str]:
        from pbem.reports.rendering import order_form

        return [order_form(self._view)]

    @cached_property
    def examples(self) -> list[str]:
        """An older report does not list them."""
        return self._view.examples.splitlines() or examples_in("\n".join(self.forms))
