#pragma once

#include "models/document/document.h"

#include <QDialog>

class QComboBox;
class QLabel;
class QPushButton;
class QTableView;

namespace cuestack {

class RelinkModel;

/// Shows where each missing file seems to have gone, and lets the designer settle the doubtful ones.
class RelinkDialog : public QDialog {
    Q_OBJECT

public:
    /// Searches the project's folder, asks, and relinks as one undo step.
    static void run(Document& document, QWidget* parent);

private:
    RelinkDialog(const Document& document, QWidget* parent);

    /// Searches that folder and the earlier ones. False when cancelled.
    bool search(const QString& folder);
    void chooseFolder();
    void chooseFile();
    void showCounts();
    void showCandidates();

    const Document& document_;
    QStringList folders_;
    RelinkModel* model_;
    QTableView* table_;
    QLabel* summary_;
    QComboBox* candidates_;
    QPushButton* acceptGuesses_;
    QPushButton* relink_;
};

} // namespace cuestack
