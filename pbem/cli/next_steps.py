"""What `pbem new` says at the end: the invitations that must go by hand, and the next step."""

from pbem.campaign.deadlines import deadline_of
from pbem.campaign.links import issue
from pbem.campaign.showing import stored_view
from pbem.campaign.storage.folder import Folder
from pbem.cli.moderating import next_step
from pbem.cli.terminal import command, say, say_table
from pbem.doctor.cron import how_to_tick
from pbem.text import invitation
from pbem.text.languages import spoken_to
from pbem.view.view import PUBLIC


def tell_what_next(folder: Folder, was_asked: bool) -> None:
    game, save = folder.path, folder.save()
    settings = folder.settings(save)
    links = issue(game).urls if settings.web.url else {}
    unmailed = [name for name in save.readers if not settings.email(name)]
    is_by_mail = unmailed != save.readers

    def door(name: str) -> str:
        if name in save.ledger.bots:
            return f"a bot ({save.ledger.bot_level})"
        return settings.email(name) or ("by link" if links else str(folder.present.reports(name)))

    by_hand = " Send each player their own folder, and nobody else's:"
    state = f"begins with a question for {save.awaited[0]}" if save.stop else "is set up"
    say(f"{game} {state}.{'' if links or is_by_mail else by_hand}")
    say_table([(name, seat.faction, door(name)) for name, seat in save.position.players.items()])
    deadline = deadline_of(folder, settings)
    if due := deadline.in_words(settings):
        say(f"The first deadline is {due}.")
    for name in unmailed if links or was_asked or settings.note else ():
        say(f"\n----- For {name} alone -----")
        with spoken_to(view := stored_view(folder, folder.present, name)):
            view.deadline = deadline.in_words(settings)
            say(invitation.to_paste(view, settings.note, links.get(name, "")), "-----")
    if links:
        say(f"\nSpectators may have {links[PUBLIC]}")
    if links or settings.mail.smtp or settings.mail.imap or settings.chat:
        say(f"\nOnce it is going, this tries every setting: {command('doctor', game)}")

    if links:
        say(f"Next: {command('serve', game)}")
        say(f"Leave it running, where {settings.web.url} leads. It runs each season, with no cron.")
        if is_by_mail and settings.mail.smtp:
            say("It mails the invitations as it starts.")
        elif is_by_mail:
            say(f"It leaves the mail in {game / 'outbox'}, for you to send.")
        if unmailed:
            say("Then paste each invitation above into a private message to that player.")
        return
    if settings.deadline or settings.mail.smtp or settings.mail.imap or settings.chat:
        say(*how_to_tick(game, settings))
    if not is_by_mail:
        say(next_step(folder, save, settings))
        return
    if unmailed:
        say("Some have no address. Add it to game.toml, or their mail will wait in the outbox.")
    does = (
        "mails the invitations" if settings.mail.smtp else "writes the invitations for you to send"
    )
    say(f"Next, this {does}: {command('mail send', game)}")
