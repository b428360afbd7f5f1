#include "ui/scenarios/scenario_list.h"

#include "models/scenarios/scenario_edits.h"
#include "ui/theme/theme.h"
#include "ui/widgets/controls.h"

#include <QAction>
#include <QKeyEvent>

namespace cuestack {

ScenarioList::ScenarioList(Simulation& simulation) : simulation_(simulation) {
    setAccessibleName(tr("Scenarios"));
    setFrameShape(QFrame::NoFrame);
    setIconSize({14, 14});
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setEditTriggers(DoubleClicked);
    setContextMenuPolicy(Qt::ActionsContextMenu);
    showWhenEmpty(this, [] { return tr("Add a scenario with +, or record one."); });
    ScenarioFiles& files = simulation.files;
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
    connect(&files, &ScenarioFiles::changed, this, &ScenarioList::refresh);
    connect(&simulation.results, &ScenarioResults::changed, this, &ScenarioList::refresh);
    refresh();
}

void ScenarioList::addScenario() {
    if (simulation_.files.add(tr("scenario"), emptyScenario())) editItem(currentItem());
}

// Items are reused, so that a name that is being typed stays.
void ScenarioList::refresh() {
    using Verdict = ScenarioResults::Verdict;
    const QSignalBlocker blocker(this);
    const QStringList& names = simulation_.files.names();
    while (count() > names.size()) delete takeItem(count() - 1);
    while (count() < names.size()) addItem(QString());
    for (int row = 0; row < count(); ++row) {
        QListWidgetItem& scenario = *item(row);
        if (isPersistentEditorOpen(&scenario) && scenario.text() == names[row]) continue;
        const std::optional<Verdict> verdict = simulation_.results.verdictOn(names[row]);
        const auto [icon, color, words] =
            verdict == Verdict::Passes      ? std::tuple("check", &ThemeColors::good, tr("Its tests pass."))
            : verdict == Verdict::Fails     ? std::tuple("error", &ThemeColors::error, tr("A test fails."))
            : verdict == Verdict::HasErrors ? std::tuple("warning", &ThemeColors::warning, tr("It has errors."))
            : verdict                       ? std::tuple("remove", &ThemeColors::faintText, tr("It has no tests."))
                                            : std::tuple("play", &ThemeColors::dimText, tr("It is being replayed."));
        scenario.setText(names[row]);
        scenario.setIcon(themedIcon(icon, color));
        scenario.setToolTip(plainToolTip(names[row] + ": " + words));
        scenario.setData(Qt::AccessibleDescriptionRole, words);
        scenario.setFlags(scenario.flags() | Qt::ItemIsEditable);
        scenario.setSizeHint({0, rowHeight});
    }
    setCurrentRow(static_cast<int>(names.indexOf(simulation_.files.chosen())));
}

QAction* ScenarioList::actionFor(const QKeyEvent& event) const {
    for (QAction* action : actions())
        if (action->data() == event.keyCombination().toCombined() && state() != EditingState) return action;
    return nullptr;
}

bool ScenarioList::event(QEvent* event) {
    if (event->type() != QEvent::ShortcutOverride || !actionFor(*static_cast<QKeyEvent*>(event)))
        return QListWidget::event(event);
    event->accept();
    return true;
}

void ScenarioList::keyPressEvent(QKeyEvent* event) {
    QAction* action = actionFor(*event);
    action ? action->trigger() : QListWidget::keyPressEvent(event);
}

} // namespace cuestack
