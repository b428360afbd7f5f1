#include "ui/parts/part_actions.h"

#include "models/base/qt_text.h"
#include "models/parts/cue_making.h"
#include "models/parts/mode_edits.h"
#include "models/parts/part_edits.h"
#include "ui/import/importing.h"
#include "ui/parts/mode_dialog.h"
#include "ui/parts/part_prompts.h"
#include "ui/widgets/controls.h"

#include <QMenu>

namespace cuestack {

PartActions::PartActions(ShownParts& shown, PartTrail& trail, QWidget* panel)
    : QObject(panel), shown_(shown), trail_(trail), workspace_(shown.workspace()), panel_(panel) {
    const Selection& selection = workspace_.selection;
    const auto opened = [this] { return shown_.holder() ? findPart(workspace_.catalog(), *shown_.holder()) : nullptr; };
    const Condition isOpen = [opened] { return opened() && !opened()->cue; };
    const Condition hasParts = [this] { return holdsParts(shown_.written()); };
    const auto onHolder = [this](const QString& undoText, decltype(&clipsToParts) change) {
        return [=, this] {
            shown_.editList(undoText, [&](Catalog& draft, const CuePart& holder) {
                change(draft, workspace_.document.names(), holder);
                return PartSteps();
            });
        };
    };
    add_ = makeMenu(tr("&Add"), isOpen);
    mode_ = makeMenu(tr("&Mode"), isOpen);
    parameter_ = makeMenu(tr("&Parameter"), [this] { return followsParameter(shown_.mode()); });
    fillAddMenu();
    fillModeMenu();
    connect(parameter_, &QMenu::aboutToShow, this, &PartActions::fillParameterMenu);
    onRows_ = makeRowCommands();
    // Its key groups parts while any are selected.
    makeOneCue_ = make(
        tr("Make &one cue of these…"), [&selection] { return selection.isSeveralCues(); },
        [this] { makeCueOfSelectedCues(panel_, workspace_); }, Qt::CTRL | Qt::Key_G);

    all_ = {makeOneCue_,
            make(tr("Make one cue of &files…"), {},
                 [this] { makeCueOfFiles(panel_, workspace_, chooseSoundFiles(panel_)); }),
            make(
                tr("Turn the clips &into parts"), [opened] { return opened() && !opened()->clips.empty(); },
                onHolder(tr("Turn clips into parts"), &clipsToParts)),
            make(tr("Turn t&he parts into clips"), hasParts, onHolder(tr("Turn parts into clips"), &partsToClips)),
            separator(),
            add_->menuAction(),
            mode_->menuAction(),
            parameter_->menuAction(),
            separator()};
    all_ += onRows_;
    all_ += {separator(),
             make(
                 tr("Go to the parts &view"), isOpen, [] {}, Qt::CTRL | Qt::Key_8),
             make(
                 tr("Go &back"), [this] { return trail_.stops().size() > 1; }, [this] { trail_.goBack(); },
                 Qt::ALT | Qt::Key_Left),
             make(
                 tr("Clear mutes and &solos"), [this] { return shown_.hasMarks(); }, [this] { shown_.clearMarks(); })};
    connect(&shown, &ShownParts::changed, this, &PartActions::refresh);
    refresh();
}

QAction* PartActions::make(const QString& text, const Condition& isAvailable, const std::function<void()>& run,
                           const QKeySequence& keys) {
    auto* action = new QAction(text, this);
    action->setShortcut(keys);
    action->setAutoRepeat(false);
    connect(action, &QAction::triggered, this, run);
    connect(action, &QAction::triggered, this, &PartActions::used);
    if (isAvailable) conditions_.emplace_back(action, isAvailable);
    return action;
}

QMenu* PartActions::makeMenu(const QString& title, const Condition& isAvailable) {
    auto* menu = new QMenu(title, panel_);
    menu->setToolTipsVisible(true);
    conditions_.emplace_back(menu->menuAction(), isAvailable);
    return menu;
}

QAction* PartActions::separator() {
    auto* line = new QAction(this);
    line->setSeparator(true);
    return line;
}

void PartActions::fillAddMenu() {
    const Condition isOpen = [this] { return add_->menuAction()->isEnabled(); };
    const auto files = [this](std::size_t step) {
        return [this, step] { addFilesAsParts(panel_, shown_, chooseSoundFiles(panel_), step); };
    };
    const auto cue = [this](std::size_t step) { return [this, step] { addCueByName(panel_, shown_, step); }; };
    const auto group = [] { return std::vector{Cue{.mode = ClipMode::Together}}; };
    add_->addActions({make(tr("Parts from &files…"), isOpen, files(SIZE_MAX)),
                      make(tr("A &cue as a part…"), isOpen, cue(SIZE_MAX)),
                      make(tr("An empty &group"), isOpen, [this, group] { addPartsAt(shown_, group); }), separator(),
                      make(tr("A &tail from files…"), isOpen, files(PartPath::tail)),
                      make(tr("A c&ue as the tail…"), isOpen, cue(PartPath::tail))});
}

std::vector<Cue> PartActions::partsOrClips() const {
    std::vector<Cue> parts = shown_.written().parts;
    for (const Clip& clip : findPart(workspace_.catalog(), *shown_.holder())->clips) parts.push_back({.clips = {clip}});
    return parts;
}

void PartActions::fillModeMenu() {
    const Condition isOpen = [this] { return mode_->menuAction()->isEnabled(); };
    for (const ClipMode mode : partModes) {
        QAction* action = make(choiceOf(mode).label + QString(followsParameter(mode) ? "…" : ""), isOpen, [this, mode] {
            if (const auto choice = askAboutMode(panel_, shown_, mode, partsOrClips())) setShownMode(shown_, *choice);
        });
        action->setToolTip(helpOf(mode));
        action->setCheckable(true);
        connect(mode_, &QMenu::aboutToShow, action,
                [this, action, mode] { action->setChecked(holdsParts(shown_.written()) && shown_.mode() == mode); });
        mode_->addAction(action);
    }
}

void PartActions::fillParameterMenu() {
    parameter_->clear();
    if (!followsParameter(shown_.mode())) return;
    workspace_.catalog().parameters.forEach([this](ParameterId id, const Parameter& parameter) {
        if (shown_.mode() == ClipMode::Blend && !parameter.labels.empty()) return;
        QAction* action = parameter_->addAction(withoutMnemonic(toQt(parameter.name)), this, [this, parameter] {
            setShownMode(shown_, {shown_.mode(), parameter});
        });
        action->setCheckable(true);
        action->setChecked(shown_.parameter() == id);
    });
    parameter_->addSeparator();
    parameter_->addAction(tr("New parameter…"), this, [this] {
        if (const auto choice = askAboutMode(panel_, shown_, shown_.mode(), partsOrClips(), true))
            setShownMode(shown_, *choice);
    });
    if (const std::optional<ParameterId> id = shown_.parameter())
        parameter_->addAction(tr("Edit its labels or range"), this, [this, id] { workspace_.selection.reveal(*id); });
}

const ShownParts::Row* PartActions::onlyRow() const {
    const std::optional<std::size_t> row = shown_.currentRow();
    return row && shown_.chosen().size() == 1 ? &shown_.rows()[*row] : nullptr;
}

QList<QAction*> PartActions::makeRowCommands() {
    const Condition any = [this] { return !shown_.chosen().empty(); };
    const Condition one = [this] { return onlyRow() != nullptr; };
    const Condition written = [this] { return onlyRow() && !onlyRow()->written->cue; };
    const auto onRow = [this](const QString& undoText, const std::function<decltype(ungroupPart)>& change) {
        return [=, this] {
            shown_.editList(undoText, [&](Catalog& draft, const CuePart& holder) {
                return change(draft, workspace_.document.names(), holder, onlyRow()->step);
            });
        };
    };
    const auto makeCue = [](Catalog& draft, const NameIndex& names, const CuePart& holder, std::size_t step) {
        makeCueOfPart(draft, names, holder, step);
        return PartSteps{step};
    };
    QMenu* groupAs = makeMenu(tr("G&roup as"), any);
    for (const ClipMode mode : partModes)
        groupAs->addAction(make(choiceOf(mode).label + QString(followsParameter(mode) ? "…" : ""), any, [this, mode] {
            std::vector<Cue> parts;
            for (const ShownParts::Row& row : shown_.rows())
                if (shown_.isChosen(row)) parts.push_back(*row.written);
            if (const auto choice = askAboutMode(panel_, shown_, mode, std::move(parts)))
                groupChosenParts(shown_, *choice);
        }));
    const auto isTail = [this](bool is) { return [this, is] { return onlyRow() && onlyRow()->isPart() != is; }; };
    // A key after a tab is the list's own.
    return {make(tr("Go i&nto it\tReturn"), one, [this] { trail_.enter(*onlyRow()); }),
            make(tr("&Loop on or off\tL"), any, [this] { toggleLoopOfParts(shown_); }),
            make(tr("&Duplicate\tCtrl+D"), any, [this] { duplicateChosenParts(shown_); }),
            make(tr("R&emove\tDel"), any, [this] { removeChosenParts(shown_); }),
            make(
                tr("&Group"), any, [this] { groupChosenParts(shown_, {}); }, Qt::CTRL | Qt::Key_G),
            groupAs->menuAction(),
            make(tr("&Ungroup"), written, onRow(tr("Ungroup"), ungroupPart), Qt::CTRL | Qt::SHIFT | Qt::Key_G),
            make(tr("Make it the &tail"), isTail(false), onRow(tr("Make the tail"), toggleTail)),
            make(tr("Ma&ke the tail a part"), isTail(true), onRow(tr("Make the tail a part"), toggleTail)),
            make(tr("Make it a &cue of its own"), written, onRow(tr("Make a cue of a part"), makeCue))};
}

void PartActions::refresh() {
    for (const auto& [action, isAvailable] : conditions_) action->setEnabled(isAvailable());
}

} // namespace cuestack
