#include "ui/inspector/settings_form.h"

#include "models/base/qt_text.h"
#include "models/workspace/part_commands.h"
#include "ui/actions/action_editor.h"
#include "ui/inspector/clip_editor.h"
#include "ui/inspector/falloff_chooser.h"
#include "ui/inspector/name_list_editor.h"
#include "ui/inspector/pan_weights_editor.h"
#include "ui/inspector/when_editor.h"
#include "ui/widgets/flush_layout.h"

namespace cuestack {
namespace {

class LayersEditor final : public NameListEditor {
public:
    explicit LayersEditor(Workspace& workspace) : NameListEditor(workspace, layerList(), &kindOf<Cue>) {}

private:
    static ListInfo layerList() {
        ListInfo layers;
        forEachList<Cue>([&](const ListInfo& list) {
            if (list.key == std::string_view("layers")) layers = list;
        });
        return layers;
    }
    void add(Catalog& draft, const QString& typed) override {
        const std::string name = spellingOf(draft, workspace().document.names(), &kindOf<Cue>, typed);
        changeSettings(draft, workspace().selection.currentSettings(), [&](Cue& cue) { cue.layers.push_back(name); });
    }
    void remove(Catalog& draft, std::size_t index) override {
        changeSettings(draft, workspace().selection.currentSettings(), [&](Cue& cue) {
            if (index < cue.layers.size()) cue.layers.erase(cue.layers.begin() + static_cast<std::ptrdiff_t>(index));
        });
    }
};

} // namespace

SettingsForm::SettingsForm(Workspace& workspace, FieldForm& form, const std::function<void()>& showCurves)
    : QObject(&form), workspace_(workspace), form_(form) {
    // What a cue plays, and how, comes before its rarer settings.
    std::vector<std::string_view> groups{"", asPartGroup, partsGroup};
    for (const FieldInfo& field : fieldsOf<Cue>())
        if (std::ranges::count(groups, field.group) == 0) groups.emplace_back(field.group);
    groups.push_back(folderPartsGroup);
    for (const std::string_view group : groups) {
        form.startGroupsOpen(group == asPartGroup || group == partsGroup);
        addRowsOf(group, showCurves);
        if (group != "Variation") continue;
        auto* clips = new ClipEditor(workspace);
        addList("clips", clips, true, [clips](const Cue& cue) {
            clips->showList(cue);
            return cue.clips.size();
        });
    }
    auto* layers = new LayersEditor(workspace);
    addList("layers", layers, false, [this, layers](const Cue& /*cue*/) {
        const std::vector<std::string>& own = workspace_.selection.part()->layers;
        layers->showNames(own);
        return own.size();
    });
    auto* actions = new ActionEditor(workspace);
    addList("actions", actions, false, [actions](const Cue& cue) {
        actions->showList(cue);
        return cue.actions.size();
    });
    auto* weights = new PanWeightsEditor(workspace);
    addList("pan_weights", weights, false, [weights](const Cue& cue) {
        weights->showList(cue);
        return 0;
    });

    form.onRefresh([this] {
        const SelectedSettings settings(ancestryOf(workspace_.document), workspace_.selection.settings());
        showRows(settings);
        showLists(settings);
    });
}

void SettingsForm::addRowsOf(std::string_view group, const std::function<void()>& showCurves) {
    for (const Field<Cue>& field : fieldsOf<Cue>()) {
        if (std::ranges::count(groupsOf(field), group) == 0) continue;
        FieldInfo look = field;
        look.group = group.data(); // NOLINT(bugprone-suspicious-stringview-data-usage): each is a whole literal.
        if (&field == &fieldOf<Cue>("mode")) look.choices = modesFor(group == partsGroup);
        FalloffChooser* falloff = field.target == &kindOf<Falloff> ? new FalloffChooser(workspace_) : nullptr;
        if (falloff) connect(falloff, &FalloffChooser::pointsGiven, this, showCurves);
        addRow(field, look, falloff);
    }
    if (group == asPartGroup) form_.addEditor(WhenEditor::field(), new WhenEditor(workspace_), [] { return Value(); });
}

void SettingsForm::addRow(const Field<Cue>& field, const FieldInfo& look, FieldEditor* editor) {
    Row& row = rows_.emplace_back(Row{look, &field, editor, new ProvenanceNote(workspace_)});
    if (!editor) row.editor = makeFieldEditor(row.look, workspace_.document);
    connect(row.editor, &FieldEditor::entered, this,
            [this, &field](const Entry& entry, Gesture gesture) { enter(field, entry, gesture); });
    form_.addEditor(row.look, row.editor, [this, place = &field - fieldsOf<Cue>().data()] { return values_[place]; });
    form_.addBelowLast(row.note);
}

void SettingsForm::addList(const char* key, QWidget* editor, bool startsOpen,
                           std::function<std::size_t(const Cue&)> show) {
    auto* body = new QWidget;
    auto* note = new ProvenanceNote(workspace_);
    note->setContentsMargins(inspectorMargin, 0, inspectorMargin, 0);
    auto* layout = makeFlush<QVBoxLayout>(body);
    layout->addWidget(note);
    layout->addWidget(editor);
    const QString title = capitalised(QString(key).replace('_', ' '));
    lists_.push_back({key, title, new FoldingGroup(title, body, startsOpen), note, std::move(show)});
    form_.insertGroup(-1, lists_.back().group);
}

void SettingsForm::enter(const Field<Cue>& field, const Entry& entry, Gesture gesture) {
    if (&field == &fieldOf<Cue>("mode")) return enterMode(workspace_.document, workspace_.selection.settings(), entry);
    editSetting(workspace_.document, workspace_.selection.settings(), field, entry, gesture);
}

void SettingsForm::showRows(const SelectedSettings& settings) {
    values_ = settings.commonValues();
    std::map<QString, std::size_t> inheritedByGroup;
    for (const Row& row : rows_) {
        const bool isShown = settings.appliesUnder(*row.field, row.look.group);
        const Provenance provenance = isShown ? settings.provenanceOf(row.look.key) : Provenance();
        const bool isInherited = provenance.state == Provenance::State::Inherited;
        form_.showRow(row.editor, isShown);
        form_.showRow(row.note, !provenance.lines.empty());
        if (!provenance.lines.empty()) row.note->showProvenance(row.look.key, row.look.label, provenance);
        row.editor->showInherited(isInherited);
        row.editor->setResetValue(settings.resetValueOf(*row.field));
        inheritedByGroup[row.look.group] += isInherited ? 1 : 0;
    }
    form_.showField(WhenEditor::field().key,
                    !workspace_.selection.isSeveral() && settings.applies(WhenEditor::field().key));
    // A folded group must not hide that something in it comes from elsewhere.
    for (const auto& [title, count] : inheritedByGroup)
        if (FoldingGroup* group = form_.groupOf(title)) group->showNote(count ? tr("%1 inherited").arg(count) : "");
}

void SettingsForm::showLists(const SelectedSettings& settings) {
    const Selection& selection = workspace_.selection;
    const std::optional<Cue> resolved =
        selection.isSeveral() ? std::nullopt
                              : std::optional(ancestryOf(workspace_.document).resolved(selection.currentSettings()));
    for (const ListGroup& list : lists_) {
        const bool isShown = resolved && settings.applies(list.key);
        list.group->setVisible(isShown);
        if (!isShown) continue;
        const Provenance provenance = settings.provenanceOf(list.key);
        list.note->setVisible(!provenance.lines.empty());
        if (!provenance.lines.empty()) list.note->showProvenance(list.key, list.title, provenance);
        const std::size_t count = list.show(*resolved);
        if (provenance.state == Provenance::State::Inherited)
            list.group->showNote(tr("inherited"));
        else
            list.group->showCount(count);
    }
}

} // namespace cuestack
