"""What a reply may quote, so far as a `report.json` can tell."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property

from pbem.orders.form_examples import examples_in
from pbem.reading.addresses import address_in
from pbem.text.languages import code_page_of
from pbem.view.view import View

_ANY_ADDRESS, _ANY_PAGE = "game@pbem.invalid", "https://pbem.invalid"


class KnownFromView:
    """It is the `Known` of `orders.replies`. Most files quote nothing, and render nothing."""

    typed: Sequence[str] = ()
    accepted: Sequence[str] = ()
    typed_before: Sequence[str] = ()

    def __init__(self, view: View) -> None:
        self._view = view
        self.key, self.address = view.key, address_in(view.send_to)

    @property
    def code_page(self) -> str:
        return code_page_of(self._view.language)

    @cached_property
    def slip(self) -> str:
        from pbem.text.letters import reply_slip

        return reply_slip(self._view)

    @cached_property
    def sent(self) -> list[str]:
        from pbem.forecast.as_they_stand import as_they_stand
        from pbem.forecast.order_links import order_links
        from pbem.forecast.ready_orders import short_example
        from pbem.reports.mail_body import mail_text
        from pbem.reports.rendering import markdown
        from pbem.text.invitation import by_mail

        view = self._view
        # The game may have got its address since the report was made. Links are never compared.
        example, links = short_example(view), order_links(replace(view, send_to=_ANY_ADDRESS))
        standing = as_they_stand(view)
        mails = [
            f"{mail_text(view, example, links, page, preface, standing=standing)}\n\n{self.slip}"
            for page in ("", _ANY_PAGE)  # no view holds the private link, or the moderator's note
            for preface in ([[], by_mail(view, "", bool(page))] if view.opening else [[]])
        ]
        return [*mails, markdown(view)]

    @cached_property
    def forms(self) -> list[str]:
        from pbem.reports.rendering import order_form

        return [order_form(self._view)]

    @cached_property
    def examples(self) -> list[str]:
        """An older report does not list them."""
        return self._view.examples.splitlines() or examples_in("\n".join(self.forms))
