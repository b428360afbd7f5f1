#pragma once

#include "models/intake/proposal_model.h"

#include <QDialog>

class QCheckBox;
class QComboBox;
class QLabel;
class QLineEdit;
class QTreeView;

namespace cuestack {

/// Whether sounds from outside the project's folder are copied into it, as last chosen in the preview.
bool copiesSoundsIn();

/// The preview of the cues that some sounds would make. It changes nothing itself, and is accepted only with cues
/// that can be added.
class IntakeDialog : public QDialog {
    Q_OBJECT

public:
    IntakeDialog(QWidget* parent, const Document& document, SoundScan scan, std::optional<BankId> bank);

    std::vector<ProposedCue> chosenCues() const { return model_.chosenCues(); }
    /// The chosen bank, which a new one is first added to the draft for. Throws `EditRefused`.
    BankId bankIn(Catalog& draft) const;

    void accept() override;

private:
    QLayout* makeBankRow(std::optional<BankId> offered);
    QLayout* makeGroupingRow();
    QLayout* makeRefusalsRow();
    void setUpTree();
    std::optional<BankId> chosenBank() const;
    void showCorrected(const QModelIndex& cue);
    void showSummary();
    void showRefusal(const QString& why);

    const Document& document_;
    SoundScan scan_;
    ProposalModel model_;
    std::vector<BankId> banks_; ///< As `bank_` lists them, before its last entry, the new bank.
    QComboBox* bank_;
    QLineEdit* newBankName_;
    QTreeView* tree_;
    QCheckBox* copies_;
    QLabel* summary_;
    QPushButton* add_ = nullptr;
};

} // namespace cuestack
