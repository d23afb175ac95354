"""What the lobby and a match's menu share: the people, the quick phrases, and leaving."""

from functools import partial

from engine.language import Translator
from engine.net.messages import PHRASES, Lobby, MemberInfo, Phrase, Remove, Say
from engine.shell.canvas import CAPTION, SMALL, STRONG
from engine.shell.context import Context
from engine.shell.events import Input
from engine.shell.keymap import Action
from engine.shell.scene import Push, Route, Scene
from engine.widgets import Button, Column, Confirm, Icon, Label, Row, Space, Widget
from scenes import actions, last_room
from scenes.cabinet import AnyCabinet
from scenes.play.help import Help
from scenes.players.badge import Badge
from scenes.together.people import as_player
from scenes.together.visit import Visit

_MOST_LISTED = 8
_QUESTION = ("title", "text", "verb")


def member_row(scene: Scene, visit: Visit, lobby: Lobby, member: MemberInfo) -> Widget:
    context, is_me = scene.context, member == visit.guest.me
    t, theme = context.t, context.canvas.theme
    name = member.occupant.name or t("common.player")
    rivalry = None if is_me else visit.rivalries.get(name.casefold())
    notes = [
        t("together.you") if is_me else "",
        t("together.owner") if member.is_owner else "",
        t("together.rivalry", ahead=rivalry.ahead, behind=rivalry.behind) if rivalry else "",
        t("together.sits-out") if member.sits_out_next else "",
        t("together.watching") if member.watches else "",
        t("together.team", number=(member.team or 0) + 1)
        if member.team in range(lobby.teams)
        else "",
        t("together.away") if member.is_away else "",
        "" if member.is_away or member.ping_ms is None else f"{min(member.ping_ms, 9999)} ms",
    ]
    note = " · ".join(filter(None, notes))
    words = Column(
        Space(),
        Label(name, STRONG, theme.muted if member.is_away else None, elide=True),
        Label(note, SMALL, theme.muted, elide=True) if note else None,
        Space(),
        gap=0,
    )

    def ask_to_remove() -> None:
        title, text = t("together.remove-title", name=name), t("together.remove-text")
        remove = partial(visit.guest.tell, Remove(member=member.id))
        scene.go(Push(Confirm(context, title, text, t("together.remove"), remove)))

    remove = Button("", ask_to_remove, "close", kind="quiet", tip=t("together.remove"))
    remove.name = f"remove {member.id}"
    return Row(
        Badge(as_player(member.occupant), 34),
        words.sized(grow=1),
        Icon("trophy", 18, theme.gold) if member.wins else None,
        Label(str(member.wins), STRONG, theme.gold) if member.wins else None,
        remove.sized(34, 34) if visit.is_owner and not member.is_owner else None,
        gap=8,
    )


def evening_score(t: Translator, lobby: Lobby) -> str:
    """The three with the most wins, and all who are level with one of them that has any."""
    ranked = sorted(lobby.members, key=lambda member: -member.wins)
    if len(ranked) < 2 or not ranked[0].wins:
        return ""
    least = max(ranked[:3][-1].wins, 1)
    leaders = ranked[:3] + [member for member in ranked[3:] if member.wins >= least]
    lines = [f"{member.occupant.name} {member.wins}" for member in leaders[:_MOST_LISTED]]
    unlisted = len(leaders) - len(lines)
    score = " · ".join([*lines, f"+{unlisted}"] if unlisted else lines)
    return t("together.score", score=score)


def phrases(context: Context, visit: Visit, has_focus: bool = False) -> Widget:
    """Only the phrase's key is sent, so each reader sees it in their own language."""

    def button(phrase: Phrase, action: Action) -> Widget:
        say = partial(visit.guest.tell, Say(phrase=phrase))
        button = Button(context.keys.tip(context.t(action.id), action), say, style=CAPTION)
        button.name = context.t(action.id)
        return button.sized(None, 34, 1).focus_first(has_focus and phrase == PHRASES[0])

    return Row(*map(button, PHRASES, actions.PHRASES), gap=6)


def shared_key(scene: Scene, visit: Visit, cabinet: AnyCabinet, event: Input) -> bool:
    """Acts on a key that means the same all over a room, and returns whether it was one."""
    keys = scene.context.keys
    if keys.pressed(event, actions.HELP):
        shared = (actions.MENU, actions.HELP, actions.MUTE, *actions.PHRASES)
        scene.go(Push(Help(scene.context, cabinet, shared)))
        return True
    for phrase, action in zip(PHRASES, actions.PHRASES, strict=True):
        if keys.pressed(event, action) and not keys.action(event, cabinet.actions):
            visit.guest.tell(Say(phrase=phrase))
            return True
    return False


def ask_to_leave(scene: Scene, visit: Visit, way_out: Route) -> None:
    """Whoever would leave others behind is asked first."""
    context, lobby = scene.context, visit.guest.lobby

    def leave() -> None:
        last_room.forget(context)
        scene.go(way_out)

    if visit.guest.failure or not lobby or (visit.is_host and len(lobby.members) == 1):
        leave()
    else:
        kind = "close" if visit.is_host else "leave"
        title, text, verb = (context.t(f"together.{kind}-{each}") for each in _QUESTION)
        session = visit.guest.session
        is_playing = session and session.is_running and session.seat is not None
        if kind == "leave" and lobby.is_in_cup and is_playing:
            text = context.t("cup.leave-text")
        scene.go(Push(Confirm(context, title, text, verb, leave)))
