#pragma once

#include "models/tables/browser_models.h"

#include <QMimeData>
#include <QTableView>

namespace cuestack {

/// A short list of the records of one kind, as tall as its rows. Ranked rows are reordered by drag, and folders nested.
/// Rows take cues and files if those signals are connected.
class BrowserList final : public QTableView {
    Q_OBJECT

public:
    BrowserList(Workspace& workspace, BrowserModel* model, const QString& name);

    BrowserModel& rows() const { return *model_; }
    void highlight(const std::optional<Subject>& subject);
    /// False when it is not listed.
    bool editName(const Subject& subject);

    QSize sizeHint() const override;
    QSize minimumSizeHint() const override;
    void keyboardSearch(const QString& /*search*/) override {}

signals:
    void chosen(const cuestack::Subject& subject);
    void cuesDropped(const cuestack::Subject& target, const std::vector<cuestack::CueId>& cues, bool copies);
    void filesDropped(const cuestack::Subject& target, const QStringList& files);

protected:
    void mousePressEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void startDrag(Qt::DropActions actions) override;
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dragMoveEvent(QDragMoveEvent* event) override;
    void dragLeaveEvent(QDragLeaveEvent* event) override;
    void dropEvent(QDropEvent* event) override;
    void paintEvent(QPaintEvent* event) override;

private:
    /// The row under a drag, if it takes what is dragged; -1 otherwise.
    int targetOf(const QDropEvent& event) const;
    void markTarget(int row);
    /// Folds or unfolds a row of a tree, if the click is on its arrow.
    bool foldsAt(const QMouseEvent& event);

    Workspace& workspace_;
    BrowserModel* model_;
    std::optional<Subject> highlighted_;
    int targetRow_ = -1;
};

/// A bank, a folder or a stack being dragged to another place in its list.
class RowMimeData final : public QMimeData {
    Q_OBJECT

public:
    explicit RowMimeData(const Subject& subject) : subject_(subject) { setData("application/x-cuestack-row", {}); }
    const Subject& subject() const { return subject_; }

private:
    Subject subject_;
};

} // namespace cuestack
