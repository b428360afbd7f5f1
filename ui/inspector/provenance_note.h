#pragma once

#include "models/workspace/selected_settings.h"
#include "models/workspace/workspace.h"

#include <QAbstractButton>

class QGridLayout;

namespace cuestack {

/// One line of small text that can be clicked. It is cut short to fit, unless it is an action.
class TextLink final : public QAbstractButton {
public:
    explicit TextLink(bool isAction);

    void showText(const QString& text, const QString& help);
    QSize sizeHint() const override;

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    bool isAction_;
};

/// Selects a cue, a part or a folder, and brings it into view.
void revealSettings(Selection& selection, const SettingsRef& ref);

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
