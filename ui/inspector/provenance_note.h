#pragma once

#include "models/workspace/selected_settings.h"
#include "models/workspace/workspace.h"

#include <QWidget>

class QGridLayout;

namespace cuestack {

class TextLink;

/// Says where one key of the selection comes from, with a link to each source, and Override or Revert.
class ProvenanceNote final : public QWidget {
    Q_OBJECT

public:
    explicit ProvenanceNote(Workspace& workspace);

    /// `label` names the setting. Whoever holds the note hides it when there are no lines.
    void showProvenance(const char* key, const QString& label, const Provenance& provenance);

private:
    void toggle();

    Workspace& workspace_;
    const char* key_ = "";
    QString label_;
    Provenance shown_;
    QGridLayout* layout_;
    TextLink* toggle_ = nullptr;
    std::vector<TextLink*> lines_; ///< Kept once made, and hidden when there are fewer.
};

} // namespace cuestack
