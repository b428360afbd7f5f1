#include "ui/scenarios/setting_chooser.h"

#include "models/base/qt_text.h"
#include "models/document/edit_field.h"
#include "models/edits/subjects.h"
#include "models/scenarios/replay/decision_words.h"
#include "models/settings/applicability.h"
#include "ui/widgets/controls.h"

#include <QBoxLayout>
#include <QComboBox>

namespace cuestack {

SettingChooser::SettingChooser(const Workspace& workspace)
    : workspace_(workspace), subject_(new QComboBox), field_(new QComboBox) {
    describeControl(subject_, tr("Record to sweep"),
                    tr("A stack, a bus, the cue or part that is selected, one of its folders, or the voices"));
    describeControl(field_, tr("Setting to sweep"), tr("The setting that takes each value in turn"));
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins({});
    row->setSpacing(4);
    for (QComboBox* list : {subject_, field_}) {
        list->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
        list->setMinimumContentsLength(list == subject_ ? 13 : 8);
        row->addWidget(list);
    }
    connect(subject_, &QComboBox::currentIndexChanged, this, &SettingChooser::listFields);
    connect(field_, &QComboBox::currentIndexChanged, this, &SettingChooser::changed);
    const auto follow = [this] {
        if (isVisible()) listSubjects();
    };
    connect(&workspace.document, &Document::changed, this, follow);
    connect(&workspace.selection, &Selection::changed, this, follow);
    connect(&workspace.document, &Document::reset, this, [this] {
        subjects_.clear();
        listSubjects();
    });
    listSubjects();
}

Setting SettingChooser::setting() const {
    return settings_[field_->currentIndex()];
}

void SettingChooser::showEvent(QShowEvent* /*event*/) {
    listSubjects();
}

void SettingChooser::listSubjects() {
    const Catalog& catalog = workspace_.catalog();
    const std::optional<Setting> before =
        subjects_.empty() ? std::nullopt : std::optional(subjects_[subject_->currentIndex()]);
    QSignalBlocker blocker(subject_);
    subjects_.clear();
    subject_->clear();
    const auto add = [&](const Subject& subject, const QString& text, const PartPath& part = {}) {
        subjects_.push_back({.subject = subject, .part = part});
        subject_->addItem(text);
    };
    for (const StackId id : catalog.inOrder<Stack>()) add(id, tr("Stack %1").arg(toQt(catalog.stacks[id].name)));
    catalog.buses.forEach([&](BusId id, const Bus& bus) { add(id, tr("Bus %1").arg(toQt(bus.name))); });
    // Of cues and folders, which may be many, it lists those that bear on the selection, and the one that was chosen.
    std::vector<Setting> near;
    if (const std::optional<CueId> current = workspace_.selection.currentCue();
        current && catalog.cues.find(*current)) {
        for (const FolderId id : Inheritance(catalog).pathTo(catalog.cues[*current].folder)) near.push_back({id});
        near.push_back({*current});
        near.push_back({.subject = *current, .part = workspace_.selection.partPath()});
    }
    if (before) near.push_back(*before);
    for (const Setting& owner : near) {
        if (owner.subject == Subject() || !owner.existsIn(catalog) || std::ranges::count(subjects_, owner) > 0)
            continue;
        const QString record = titleOf(*kindOfSubject(owner.subject)) + ' ' + nameOf(catalog, owner.subject);
        add(owner.subject, owner.part.empty() ? record : record + ", " + nameOfPart(owner.part), owner.part);
    }
    add({}, tr("Voices"));
    const auto kept = before ? std::ranges::find(subjects_, *before) : subjects_.end();
    subject_->setCurrentIndex(kept == subjects_.end() ? 0 : static_cast<int>(kept - subjects_.begin()));
    if (kept == subjects_.end()) listFields();
}

void SettingChooser::listFields() {
    QSignalBlocker blocker(field_);
    field_->clear();
    const Setting& owner = subjects_[subject_->currentIndex()];
    settings_ = Setting::numbersOf(owner.subject, owner.part);
    if (const SettingsRef ref{owner.subject, owner.part}; settingsAt(workspace_.catalog(), ref)) {
        const SoundTraits traits = traitsOf(ancestryOf(workspace_.document), ref);
        std::erase_if(settings_, [&](const Setting& each) { return !applies(each.field->key, traits); });
    }
    for (const Setting& each : settings_) field_->addItem(each.field->label);
    blocker.unblock();
    emit changed();
}

} // namespace cuestack
