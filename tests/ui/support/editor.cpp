#include "tests/ui/support/editor.h"

#include "models/base/qt_text.h"

#include <QApplication>
#include <QLabel>
#include <QMenu>
#include <QMenuBar>
#include <QTest>

namespace cuestack::test {
namespace {

template <class Menu>
void clickMenuItem(Menu* menu, const QString& text) {
    for (QAction* action : menu ? menu->actions() : QList<QAction*>()) {
        if (action->text().remove('&') != text) continue;
        QTest::mouseClick(menu, Qt::LeftButton, {}, menu->actionGeometry(action).center());
        if (action->menu() && !QTest::qWaitFor([&] { return action->menu()->isVisible(); })) break;
        return;
    }
    throw std::runtime_error("no open menu offers " + text.toStdString());
}

} // namespace

Editor::Editor() {
    // Flat samples are easy to recognise in a mix, but each is an offset with a click at either end.
    workspace.audio.setListsFindings(false);
    showActive(window);
}

void Editor::openSample() {
    constexpr int frames = 96'000;
    scratch.writeWav("audio/hum.wav", {flat(0.5F, 4800)});
    scratch.writeWav("audio/tone.wav", {flat(0.25F, frames)});
    for (const int take : {1, 2, 3})
        scratch.writeWav("audio/hit" + std::to_string(take) + ".wav", {flat(0.1F * take, frames)});
    scratch.write("game.cuestack.json", R"({"cuestack": 1,
        "banks": [
          {"name": "main", "cues": {
            "hum": {"loop": true, "clips": ["audio/hum.wav"]},
            "step10": {"gain_db": -10, "stack": "work", "clips": ["audio/tone.wav"]},
            "step2": {"gain_db": -2, "clips": ["audio/tone.wav"]},
            "hit": {"clips": ["audio/hit1.wav", "audio/hit2.wav", "audio/hit3.wav"]}}},
          {"name": "extra", "cues": {"bell": {"bus": "sfx", "clips": ["audio/tone.wav"]}, "hit": {"clips": ["audio/tone.wav"]}}}],
        "stacks": {"work": {"limit": 2, "tracks": [{"target": "hum"}]}, "talk": {"tracks": []}},
        "buses": {"sfx": {}}})");
    if (!window.keeper().open(scratch.qtPath("game.cuestack.json")))
        throw std::runtime_error("the sample did not open");
    QCoreApplication::processEvents();
}

QModelIndex Editor::cell(const QString& cue, const char* column) const {
    const int row = static_cast<int>(shownNames().indexOf(cue));
    if (row < 0) throw std::runtime_error("the table does not show " + cue.toStdString());
    return table()->model()->index(row, cueColumnIndex(column));
}

void Editor::clickCues(const QStringList& cues) const {
    for (const QString& cue : cues)
        clickCell(table(), cell(cue), cue == cues.front() ? Qt::NoModifier : Qt::ControlModifier);
    QCoreApplication::processEvents();
}

void Editor::typeInto(QWidget* field, const QString& text) {
    click(field);
    QTest::mouseDClick(field, Qt::LeftButton);
    enter(text);
}

void Editor::chooseMenu(const QStringList& path) const {
    clickMenuItem(window.menuBar(), path.front());
    for (const QString& text : path.mid(1)) choosePopup(text);
}

void Editor::goTo(const QString& typed) {
    const NextDialog dialog([typed](QDialog&) { enter(typed); });
    press(Qt::CTRL | Qt::Key_P);
}

void Editor::choosePopup(const QString& text) {
    clickMenuItem(qobject_cast<QMenu*>(QApplication::activePopupWidget()), text);
    QCoreApplication::processEvents();
}

void Editor::save() {
    press(Qt::CTRL | Qt::Key_S);
    window.keeper().finishSaves();
}

const Cue& Editor::cue(const std::string& name) const {
    const std::optional<CueId> id = workspace.document.names().find(name, banksOpenFirst(workspace.catalog()));
    if (!id) throw std::runtime_error("there is no cue named " + name);
    return workspace.catalog().cues[*id];
}

QStringList Editor::shownNames() const {
    const QAbstractItemModel* model = table()->model();
    QStringList names;
    for (int row = 0; row < model->rowCount(); ++row)
        names += model->index(row, cueColumnIndex("name")).data().toString();
    return names;
}

QStringList Editor::selectedNames() const {
    QStringList names;
    for (const CueId id : workspace.selection.cues()) names += toQt(workspace.catalog().cues[id].name);
    return names;
}

QString Editor::message() const {
    return named<QLabel>(&window, "Message")->text();
}

} // namespace cuestack::test
