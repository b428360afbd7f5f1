#pragma once

#include "models/problems/audio_finding.h"

#include <QAbstractTableModel>

#include <memory>
#include <set>

namespace cuestack {

/// A row for each problem that the filter lets through, under headings if they are grouped. It shares the list it is
/// given.
class ProblemListModel : public QAbstractTableModel {
    Q_OBJECT

public:
    enum Column { MessageColumn, PlaceColumn, FileColumn, ColumnCount };
    enum class Grouping { None, Kind, Record, File };

    using QAbstractTableModel::QAbstractTableModel;

    const std::shared_ptr<const Problems>& problems() const { return problems_; }
    void show(std::shared_ptr<const Problems> problems, const QString& filter, Grouping grouping);
    /// Those behind the last problems, or null.
    void setFindings(std::shared_ptr<const AudioFindings> findings) { findings_ = std::move(findings); }

    /// Null for a heading.
    const Problem* problemAt(int row) const;
    /// The row's problem, or all under its heading.
    std::vector<const Problem*> problemsAt(int row) const;
    /// Null for one that no audio check found.
    const AudioFinding* findingOf(const Problem& problem) const;
    /// How many the filter lets through.
    std::size_t matchCount() const;
    /// A heading starts closed.
    void openOrClose(int row);

    int rowCount(const QModelIndex& parent = {}) const override;
    int columnCount(const QModelIndex& parent = {}) const override;
    QVariant data(const QModelIndex& index, int role) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;

private:
    struct Group {
        QString heading; ///< Empty for the one group of a plain list.
        std::vector<const Problem*> problems;
    };
    struct Row {
        const Group* group = nullptr;
        const Problem* problem = nullptr;
    };

    void listRows();
    QVariant headingData(const Group& group, int role) const;

    std::shared_ptr<const Problems> problems_ = std::make_shared<Problems>();
    std::shared_ptr<const AudioFindings> findings_;
    std::vector<Group> groups_;
    std::set<QString> openHeadings_;
    std::vector<Row> rows_;
};

} // namespace cuestack
