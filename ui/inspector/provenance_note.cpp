#include "ui/inspector/provenance_note.h"

#include "models/document/edit_field.h"
#include "ui/inspector/text_link.h"
#include "ui/widgets/flush_layout.h"

#include <QGridLayout>

namespace cuestack {
namespace {

void revealSettings(Selection& selection, const SettingsRef& ref) {
    selection.reveal(ref.record);
    if (std::holds_alternative<CueId>(ref.record)) selection.selectPart(ref.path);
}

} // namespace

ProvenanceNote::ProvenanceNote(Workspace& workspace) : workspace_(workspace), layout_(makeFlush<QGridLayout>(this)) {
    layout_->setContentsMargins(8, 0, 0, 4);
    layout_->setHorizontalSpacing(6);
    layout_->setColumnStretch(0, 1);
}

void ProvenanceNote::showProvenance(const char* key, const QString& label, const Provenance& provenance) {
    const bool isSameKey = std::exchange(key_, key) == key;
    if (std::exchange(shown_, provenance) == provenance && isSameKey) return;
    label_ = label;
    setObjectName(QString(key) + " source");
    while (lines_.size() < shown_.lines.size()) {
        const std::size_t place = lines_.size();
        TextLink* line = lines_.emplace_back(new TextLink(false));
        layout_->addWidget(line, static_cast<int>(place), 0);
        connect(line, &TextLink::clicked, this,
                [this, place] { revealSettings(workspace_.selection, SettingsRef(*shown_.lines[place].source)); });
    }
    for (std::size_t place = 0; place < lines_.size(); ++place) {
        lines_[place]->setVisible(place < shown_.lines.size());
        if (place >= shown_.lines.size()) continue;
        const auto& [text, source] = shown_.lines[place];
        lines_[place]->showText(text, source ? text + tr("\nClick to go there.") : text);
        lines_[place]->setEnabled(source.has_value());
    }

    if (!toggle_) {
        toggle_ = new TextLink(true);
        layout_->addWidget(toggle_, 0, 1);
        connect(toggle_, &TextLink::clicked, this, &ProvenanceNote::toggle);
    }
    toggle_->setVisible(shown_.state != Provenance::State::Own);
    if (shown_.state == Provenance::State::Inherited)
        toggle_->showText(tr("Override"), tr("Sets %1 here, so that it no longer follows its source").arg(label));
    else
        toggle_->showText(tr("Revert"), tr("Returns to the inherited %1").arg(label));
}

void ProvenanceNote::toggle() {
    Document& document = workspace_.document;
    const std::vector<SettingsRef> refs = workspace_.selection.settings();
    if (shown_.state == Provenance::State::Inherited)
        document.edit(tr("Override %1").arg(label_),
                      [&](Catalog& draft) { overrideKey(draft, ancestryOf(document), refs, key_); });
    else
        document.edit(tr("Revert %1").arg(label_),
                      [&](Catalog& draft) { revertKey(draft, ancestryOf(document), refs, key_); });
}

} // namespace cuestack
