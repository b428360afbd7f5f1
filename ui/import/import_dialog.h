#pragma once

#include "models/import/import_job.h"
#include "models/tables/package_model.h"
#include "models/tables/proposal_model.h"

#include <QDialog>
#include <QTemporaryDir>

class QCheckBox;
class QComboBox;
class QLabel;
class QLineEdit;
class QPlainTextEdit;
class QTreeView;

namespace cuestack {

/// Whether sounds from outside the project's folder are copied into it, as last chosen in the preview.
bool copiesSoundsIn();

/// A line for each note, with paths from the folder that holds `source`.
QStringList noteLines(const Problems& notes, const std::filesystem::path& source);

/// The preview of an import. It changes nothing itself, and is accepted only with a choice that can be applied.
class ImportDialog : public QDialog {
    Q_OBJECT

public:
    /// New cues go in `folder`, which may be empty.
    ImportDialog(QWidget* parent, const Document& document, ImportScan scan, std::filesystem::path firstSource,
                 std::optional<BankId> bank, std::string folder);

    /// Throws `EditRefused` for a new bank or a parameter with no good name.
    ImportChoice choice() const;
    // Once it is accepted.
    const std::vector<FoundSound>& neededSounds() const { return trial_.neededSounds; }
    bool hasShown(const Problem& note) const { return shownNotes_.contains(describe(note)); }

    void accept() override;

signals:
    void hearRequested(const std::filesystem::path& file);

private:
    QLayout* makeBankRow(std::optional<BankId> offered);
    QLayout* makeGroupingRow();
    QCheckBox* makeFoldersTick();
    void setUpTree();
    QWidget* makePackageList();
    /// Applies a choice to a copy of the project. False when that is refused, which is then shown.
    bool tryOut(bool withSounds);
    void showNotes(const Problems& ofTrial);
    std::optional<BankId> chosenBank() const;
    void showCorrected(const QModelIndex& cue);
    void hearCurrent();
    void showRows();
    void showSummary();
    void showRefusal(const QString& why);

    const Document& document_;
    ImportScan scan_;
    std::filesystem::path firstSource_;
    std::string folder_;
    ProposalModel model_;
    PackageModel packages_;
    ImportTrial trial_;
    std::set<std::string> shownNotes_;
    std::vector<BankId> banks_; ///< As `bank_` lists them, before its last entry, the new bank.
    QComboBox* bank_;
    QLineEdit* newBankName_;
    QTreeView* tree_;
    QCheckBox* copies_;
    QCheckBox* showsOnlyChanges_;
    QLabel* summary_;
    QLabel* notesHeading_;
    QPlainTextEdit* notes_;
    QPushButton* add_ = nullptr;
    Destination::Bank bankNamed_;
    QTemporaryDir heardFolder_; ///< Conversions made to be heard.
};

} // namespace cuestack
