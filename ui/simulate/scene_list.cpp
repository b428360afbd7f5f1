#include "ui/simulate/scene_list.h"

#include "models/scenes/scene_edits.h"
#include "ui/theme/theme.h"
#include "ui/widgets/controls.h"

#include <QAction>
#include <QKeyEvent>

namespace cuestack {

SceneList::SceneList(Simulation& simulation) : simulation_(simulation) {
    setAccessibleName(tr("Scenes"));
    setFrameShape(QFrame::NoFrame);
    setIconSize({14, 14});
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setEditTriggers(DoubleClicked);
    setContextMenuPolicy(Qt::ActionsContextMenu);
    showWhenEmpty(this, [] { return tr("Add a scene with +, or record one."); });
    SceneFiles& files = simulation.files;
    const auto add = [&](const QString& text, QKeyCombination keys, const std::function<void()>& run) {
        addAction(text, this, run)->setData(keys.toCombined());
    };
    add(tr("Rename"), Qt::Key_F2, [this] { editItem(currentItem()); });
    add(tr("Duplicate"), Qt::CTRL | Qt::Key_D, [&files] {
        if (files.json()) files.add(files.chosen(), Json(*files.json()));
    });
    add(tr("Delete"), Qt::Key_Delete, [&files] { files.remove(); });

    connect(this, &QListWidget::currentRowChanged, this, [&files](int row) {
        if (row >= 0) files.choose(files.names().value(row));
    });
    connect(this, &QListWidget::itemChanged, this, [this, &files](const QListWidgetItem* item) {
        if (!files.rename(item->text())) refresh();
    });
    connect(&files, &SceneFiles::changed, this, &SceneList::refresh);
    connect(&simulation.results, &SceneResults::changed, this, &SceneList::refresh);
    refresh();
}

void SceneList::addScene() {
    if (simulation_.files.add(tr("scene"), emptyScene())) editItem(currentItem());
}

// Items are reused, so that a name that is being typed stays.
void SceneList::refresh() {
    using Verdict = SceneResults::Verdict;
    const QSignalBlocker blocker(this);
    const QStringList& names = simulation_.files.names();
    while (count() > names.size()) delete takeItem(count() - 1);
    while (count() < names.size()) addItem(QString());
    for (int row = 0; row < count(); ++row) {
        QListWidgetItem& scene = *item(row);
        if (isPersistentEditorOpen(&scene) && scene.text() == names[row]) continue;
        const std::optional<Verdict> verdict = simulation_.results.verdictOn(names[row]);
        const auto [icon, color, words] =
            verdict == Verdict::Passes      ? std::tuple("check", &ThemeColors::good, tr("Its tests pass."))
            : verdict == Verdict::Fails     ? std::tuple("error", &ThemeColors::error, tr("A test fails."))
            : verdict == Verdict::HasErrors ? std::tuple("warning", &ThemeColors::warning, tr("It has errors."))
            : verdict                       ? std::tuple("remove", &ThemeColors::faintText, tr("It has no tests."))
                                            : std::tuple("play", &ThemeColors::dimText, tr("It is being replayed."));
        scene.setText(names[row]);
        scene.setIcon(themedIcon(icon, color));
        scene.setToolTip(plainToolTip(names[row] + ": " + words));
        scene.setData(Qt::AccessibleDescriptionRole, words);
        scene.setFlags(scene.flags() | Qt::ItemIsEditable);
        scene.setSizeHint({0, rowHeight});
    }
    setCurrentRow(static_cast<int>(names.indexOf(simulation_.files.chosen())));
}

QAction* SceneList::actionFor(const QKeyEvent& event) const {
    for (QAction* action : actions())
        if (action->data() == event.keyCombination().toCombined() && state() != EditingState) return action;
    return nullptr;
}

bool SceneList::event(QEvent* event) {
    if (event->type() != QEvent::ShortcutOverride || !actionFor(*static_cast<QKeyEvent*>(event)))
        return QListWidget::event(event);
    event->accept();
    return true;
}

void SceneList::keyPressEvent(QKeyEvent* event) {
    QAction* action = actionFor(*event);
    action ? action->trigger() : QListWidget::keyPressEvent(event);
}

} // namespace cuestack
