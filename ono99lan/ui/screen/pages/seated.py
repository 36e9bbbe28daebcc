"""What the lobby, the table and the ending share: their offers, their common keys, and the menu."""

from functools import partial

from ono99lan.model import limits
from ono99lan.model.commands import PersonOrder, Quit, Rename
from ono99lan.model.seat_view import SeatView
from ono99lan.player.offers import options
from ono99lan.player.offers.commands import SetLanguage
from ono99lan.player.offers.spec import Offer, OfferPlace
from ono99lan.player.seat.presentation import Presentation
from ono99lan.text.language import _
from ono99lan.text.shared import ASK_NAME
from ono99lan.ui.screen.dialogs.language import open_languages
from ono99lan.ui.screen.dialogs.options_form import OptionsDialog
from ono99lan.ui.screen.dialogs.people import ChatDialog, open_people, open_person
from ono99lan.ui.screen.dialogs.rules import open_rules
from ono99lan.ui.screen.drawing.banner import draw_banner
from ono99lan.ui.screen.seat_display import SeatDisplay
from ono99lan.ui.screen.toolkit.canvas import Box, Canvas
from ono99lan.ui.screen.toolkit.dialogs import ChoiceDialog, Reader
from ono99lan.ui.screen.toolkit.page import Item, Page
from ono99lan.ui.screen.toolkit.text_dialog import TextDialog


class SeatedPage(Page):
    display: SeatDisplay

    def __init__(self, display: SeatDisplay) -> None:
        super().__init__(display.screen)
        self.display = display
        self.seat = display.seat

    @property
    def shown(self) -> Presentation:
        return self.seat.presentation

    def draw(self, canvas: Canvas, room: Box) -> None:
        self.draw_seat(canvas, room, self.shown, self.shown.view)
        canvas.expires_in(self.seat.presentation_lasts)

    def draw_seat(self, canvas: Canvas, room: Box, shown: Presentation, view: SeatView) -> None:
        raise NotImplementedError

    def draw_over_dialogs(self, canvas: Canvas, room: Box) -> None:
        if (news := self.shown.news) and news.tone == "alarm":
            draw_banner(canvas, room.row(0), news.text, "alarm")

    def touched(self) -> None:
        self.seat.touch()

    def _item(self, offer: Offer) -> Item:
        item = self.display.item(offer)
        return item._replace(press=partial(self._open_dialog, offer)) if offer.dialog else item

    def _open_dialog(self, offer: Offer) -> None:
        display = self.display
        match offer.dialog:
            case "chat":
                ChatDialog(display).open()
            case "options":
                among = options.changeable(self.shown.view.table, self.seat.is_solo)
                OptionsDialog(self.screen, display.options, among).open(display.options.send)
            case "language":
                open_languages(self.screen, lambda choice: display.do(SetLanguage(choice)))
            case "person" if isinstance(offer.command, PersonOrder):
                open_person(display, offer.command.person)
            case "name":
                name = self.shown.view.own_name
                TextDialog(
                    self.screen,
                    offer.label,
                    ASK_NAME,
                    limits.NAME_CHARS,
                    lambda new: display.do(Rename(new)),
                    name,
                ).open()
            case "split":
                display.compare_branches()

    def items(self, *places: OfferPlace) -> list[Item]:
        return [*map(self._item, self.shown.at(*places))]

    def shortcuts(self, *places: OfferPlace) -> list[Item]:
        """List the keys of the offers at those places, as the status line has them."""
        keys = []
        for offer in self.shown.at(*places):
            for number, key in enumerate(offer.keys.split()):
                keys.append(
                    self._item(offer)._replace(
                        key=key, label="" if number else offer.short_label or offer.label
                    )
                )
        return keys

    def steady_keys(self) -> list[Item]:
        menu = ChoiceDialog(self.screen, _("Menu"), "", self._menu).open
        company = [] if self.seat.is_solo else [self._players()]
        unlisted = [Item("", menu, "M"), Item("", partial(self.display.do, Quit()), "Q")]
        by_key = sorted([*self.shortcuts("always"), *company], key=lambda item: item.key)
        return [*by_key, self._rules(), Item(_("Menu"), menu, "Esc"), *unlisted]

    def _players(self) -> Item:
        return Item(_("Players"), partial(open_people, self.display), "P")

    def _rules(self) -> Item:
        table = self.shown.view.table
        return Item(_("Rules"), partial(open_rules, self.screen, table.board.rules, table.options), "?")

    def _open_log(self) -> None:
        lines = [(line.text, False) for line in self.shown.log]
        Reader(self.screen, _("What has happened"), lines, at_end=True).open()

    def _menu(self) -> list[Item]:
        return [
            Item(_("Back to the game"), None),
            Item(_("New Game"), self._new_game, "N"),
            *self.items("menu", "presets"),
            self._players(),
            self._rules(),
            Item(_("What has happened"), self._open_log, "W"),
            *self.items("settings"),
            Item(_("Quit"), partial(self.display.do, Quit(), self.screen.stop), "Q"),
        ]

    def _new_game(self) -> None:
        if self.seat.is_solo:
            self.display.new_game()
            return
        solo = Item(_("Against the computer"), self.display.new_game, "C", _("You leave this table."))
        ChoiceDialog(
            self.screen, _("New Game"), "", [Item(_("Stay"), None), *self.items("new_game"), solo]
        ).open()
