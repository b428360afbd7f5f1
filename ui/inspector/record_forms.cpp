#include "ui/inspector/record_forms.h"

#include "models/document/edit_field.h"
#include "models/edits/link_edits.h"
#include "ui/inspector/element_list_editor.h"
#include "ui/inspector/label_editor.h"
#include "ui/inspector/rescale_offer.h"
#include "ui/inspector/settings_form.h"
#include "ui/inspector/snapshot_editor.h"
#include "ui/mixer/bus_menus.h"

#include <QMenu>

namespace cuestack {
namespace {

/// Fills the form of one kind. A list that no `addList` takes does not compile.
template <class Record>
class RecordFormMaker {
public:
    RecordFormMaker(Workspace& workspace, FieldForm& form) : workspace_(workspace), form_(form) {}

    void fill() {
        form_.startGroupsOpen();
        addSettings();
        forEachList<Record>([this](const auto& list) { this->addList(list); });
    }

private:
    void addSettings() {
        const auto common = std::make_shared<std::vector<std::optional<Value>>>();
        form_.onRefresh([&workspace = workspace_, &form = form_, common] {
            const RecordTable<Record>& records = tableOf<Record>(workspace.catalog());
            const auto ids = workspace.selection.template all<Record>();
            *common = commonValues(records, ids);
            for (const Field<Record>& field : fieldsOf<Record>())
                form.showField(field.key,
                               std::ranges::any_of(ids, [&](auto id) { return applies(field.key, records[id]); }));
        });
        for (const Field<Record>& field : fieldsOf<Record>())
            form_.addField(
                field, [common, place = &field - fieldsOf<Record>().data()] { return (*common)[place]; },
                [&workspace = workspace_, &field](const Entry& entry, Gesture gesture) {
                    editField(workspace.document, workspace.selection.template all<Record>(), field, entry, gesture);
                });
    }

    struct GroupLook {
        QString title; ///< With none, the list's key.
        int place = -1;
    };

    /// Under a folding heading, while one record is selected. The editor has a `showList(record)`.
    template <class Element, class Editor>
    void addGroup(const List<Record, Element>& list, Editor* editor, const GroupLook& look = {}) {
        const QString title = look.title.isEmpty() ? capitalised(QString(list.key).replace('_', ' ')) : look.title;
        auto* group = new FoldingGroup(title, editor, true);
        form_.insertGroup(look.place, group);
        form_.onRefresh([&workspace = workspace_, key = list.key, member = list.member, editor, group] {
            const auto id = workspace.selection.template single<Record>();
            const Record* record = id ? tableOf<Record>(workspace.catalog()).find(*id) : nullptr;
            group->setVisible(record && applies(key, *record) && (canHold<Element>(*id) || !(record->*member).empty()));
            if (!record) return;
            if (!std::is_arithmetic_v<Element>) group->showCount((record->*member).size());
            editor->showList(*record);
        });
    }

    template <Described Element>
    void addList(const List<Record, Element>& list) {
        const QString text = QObject::tr("Add %1").arg(list.noun);
        QToolButton* add = makeTextButton(text, text, [&workspace = workspace_, list, text] {
            if (const auto id = workspace.selection.template single<Record>())
                workspace.document.edit(text, [&](Catalog& draft) { addElement(draft, *id, list); });
        });
        addGroup(list, new ElementListEditor(workspace_, list, add));
    }

    /// The inspector has one editor of aliases, for every kind.
    void addList([[maybe_unused]] const List<Record, std::string>& list) {
        if constexpr (std::is_same_v<Record, Parameter>)
            if (list.member == &Parameter::labels) addGroup(list, new LabelEditor(workspace_), {.place = 1});
    }

    /// They are edited beside their labels.
    void addList(const List<Parameter, LabelAlias>& /*list*/) {}

    template <class Link>
    void addLinks(const List<Bus, Link>& list, const QString& title, QToolButton* add) {
        QObject::connect(add, &QToolButton::clicked, add, [&workspace = workspace_, add] {
            QMenu* menu = makeBusMenu(add->parentWidget(), workspace.document);
            addLinkChoices<Link>(*menu, workspace, std::get<BusId>(workspace.selection.subject()));
            menu->popup(add->mapToGlobal(add->rect().bottomLeft()));
        });
        addGroup(list, new ElementListEditor(workspace_, list, add), {title});
    }

    void addList(const List<Bus, Send>& list) {
        const QString help = QObject::tr("Pass a copy of this bus to another, such as a reverb");
        addLinks(list, QObject::tr("Sends"), makeTextButton(QObject::tr("Send to…"), help, {}));
    }

    void addList(const List<Bus, Duck>& list) {
        const QString help = QObject::tr("Turn this bus down while another plays");
        addLinks(list, QObject::tr("Ducking"), makeTextButton(QObject::tr("Duck under…"), help, {}));
    }

    void addList(const List<Snapshot, SnapshotLevel>& /*list*/) {
        auto* levels = new SnapshotEditor(workspace_);
        form_.insertGroup(-1, levels);
        form_.onRefresh([levels] { levels->refresh(); });
    }

    // These have panels of their own.
    void addList(const List<Record, Curve>& /*list*/) {}
    void addList(const List<Record, Point>& /*list*/) {}
    void addList(const List<Stack, Track>& /*list*/) {}
    void addList(const List<Score, ScoreStep>& /*list*/) {}
    void addList(const List<Trigger, Json>& /*list*/) {}

    Workspace& workspace_;
    FieldForm& form_;
};

void fillProjectForm(Workspace& workspace, FieldForm& form) {
    form.startGroupsOpen();
    forEachSection([&]<class Section>(const char* /*key*/, Section Catalog::*section) {
        for (const Field<Section>& field : fieldsOf<Section>())
            form.addField(
                field, [&workspace, &field, section] { return field.get(workspace.catalog().*section); },
                [&workspace, &field, section](const Entry& entry, Gesture gesture) {
                    workspace.document.edit(
                        QObject::tr("Set %1").arg(field.label),
                        [&](Catalog& draft) { setField(draft.*section, field, entry); }, gesture);
                });
    });
}

void connectEffectSwitches(Workspace& workspace, FieldForm& form) {
    for (const EffectSwitch& effect : effectSwitches())
        QObject::connect(form.findChild<FieldEditor*>(effect.key), &FieldEditor::switched, &form,
                         [&workspace, &effect](bool isOn) {
                             if (const auto bus = workspace.selection.single<Bus>())
                                 workspace.effects.setOn(*bus, effect, isOn);
                         });
}

} // namespace

std::vector<FieldForm*> makeRecordForms(Workspace& workspace, const std::function<void()>& showCurves) {
    std::vector<FieldForm*> forms;
    fillProjectForm(workspace, *forms.emplace_back(new FieldForm(workspace.document)));
    auto* settings = new FieldForm(workspace.document);
    new SettingsForm(workspace, *settings, showCurves);
    forEachKind([&]<class Record>(std::type_identity<Record>) {
        if constexpr (std::is_base_of_v<Cue, Record>)
            forms.push_back(settings);
        else
            RecordFormMaker<Record>(workspace, *forms.emplace_back(new FieldForm(workspace.document))).fill();
    });
    connectEffectSwitches(workspace, *forms[Subject(BusId()).index()]);
    forms[Subject(ParameterId()).index()]->insertGroup(-1, new RescaleOffer(workspace));
    return forms;
}

} // namespace cuestack
