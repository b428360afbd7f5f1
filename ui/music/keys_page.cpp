#include "ui/music/keys_page.h"

#include "engine/commands/command_table.h"
#include "models/base/qt_text.h"
#include "ui/widgets/controls.h"

#include <QBoxLayout>
#include <QLineEdit>

namespace cuestack {

KeysPage::KeysPage(Workspace& workspace) : workspace_(workspace) {
    auto* keys = new QHBoxLayout;
    for (const Note& note : scaleNotes) {
        const QString letter = QChar(note.letter);
        QToolButton* key = makeTextButton(letter, tr("Plays this note"), {});
        connect(key, &QToolButton::pressed, this, [this, letter] { play(letter); });
        key->setFixedSize(44, 72);
        keys->addWidget(key);
    }
    keys->addStretch();

    auto* notes = new QLineEdit;
    notes->setObjectName("notes");
    notes->setPlaceholderText(tr("Notes from A to G, such as CEGEC"));
    describeControl(notes, tr("Notes"), tr("Return plays them on the instrument"));
    connect(notes, &QLineEdit::returnPressed, this, [this, notes] { play(notes->text()); });
    setFocusProxy(notes);
    auto* phrase = new QHBoxLayout;
    phrase->addWidget(notes);
    phrase->addWidget(makeTextButton(tr("Play notes"), tr("Plays them as the game would ask for them"),
                                     [this, notes] { play(notes->text()); }));

    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(8, 4, 8, 8);
    layout->setSpacing(8);
    layout->addLayout(keys);
    layout->addLayout(phrase);
    QLabel* advice =
        makeLabel(tr("In the inspector, give it a cue for each note, or one cue and its root note."), "dim");
    advice->setWordWrap(true);
    layout->addWidget(advice);
    layout->addStretch();
}

void KeysPage::play(const QString& notes) {
    const auto* id = std::get_if<InstrumentId>(&workspace_.selection.subject());
    if (const std::optional<std::string> fault = faultOfNotes(notes.toStdString()))
        emit workspace_.document.refused(tr("Notes %1.").arg(toQt(*fault)));
    else if (id && !notes.trimmed().isEmpty())
        workspace_.audition.send(PlayNotes{workspace_.catalog().instruments[*id].name, notes.toStdString()});
}

} // namespace cuestack
