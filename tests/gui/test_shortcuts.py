from collections import Counter

from gui.features.shortcuts import ShortcutSheet
from tests.gui.kayak import open_kayak


def open_sheet(d):
    d.press("F1")
    sheet = d.window.findChild(ShortcutSheet)
    d.qtbot.waitUntil(sheet.isActiveWindow)
    return sheet


def test_no_two_actions_share_a_key_and_the_sheet_lists_them_all(launch):
    d = launch()
    actions = d.desk.actions
    keys = Counter(key.toString() for id in actions for key in actions[id].shortcuts())
    assert [key for key, count in keys.items() if count > 1] == []
    sheet = open_sheet(d)
    listed = " ".join(sheet.list.item(n).text() for n in range(sheet.list.count()))
    assert all(actions[id].text() in listed for id in actions)


def test_a_key_is_rebound_taken_from_its_action_remembered_and_restored(launch, tmp_path):
    d = open_kayak(launch, tmp_path)
    sheet = open_sheet(d)
    d.type("pgup\n")
    d.press("F")
    said = "“Previous sentence” now has F. “Flag or unflag” no longer has it."
    assert sheet.message.text() == said
    sheet.close()
    d.window.activateWindow()
    d.qtbot.waitUntil(d.window.isActiveWindow)
    d.press("F")
    assert (d.editor.index, d.editor.session.done) == (0, [])

    later = launch()
    assert later.desk.actions.keys("sentence.previous") == "F"
    open_sheet(later).restore()
    assert later.desk.actions.keys("sentence.flag") == "F"
    assert launch().desk.actions.keys("sentence.previous") == "PgUp"
