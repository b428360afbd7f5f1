#pragma once

#include "models/edits/list_edits.h"
#include "models/workspace/workspace.h"

#include <QWidget>

class QLineEdit;
class QVBoxLayout;

namespace cuestack {

/// A list of names in the selected record, with a field for adding to it.
class NameListEditor : public QWidget {
    Q_OBJECT

public:
    void showNames(const std::vector<std::string>& names);

protected:
    /// `target` is the kind that the names refer to, if any.
    NameListEditor(Workspace& workspace, const ListInfo& list, const KindInfo* target);

    Workspace& workspace() const { return workspace_; }
    virtual void add(Catalog& draft, const QString& typed) = 0;
    virtual void remove(Catalog& draft, std::size_t index) = 0;

private:
    Workspace& workspace_;
    QString noun_;
    QVBoxLayout* layout_;
    QWidget* rows_ = nullptr;
    QLineEdit* typed_;
    std::vector<std::string> shown_;
};

/// The aliases of a record of any kind.
class AliasEditor final : public NameListEditor {
public:
    explicit AliasEditor(Workspace& workspace);

private:
    void add(Catalog& draft, const QString& typed) override;
    void remove(Catalog& draft, std::size_t index) override;
};

} // namespace cuestack
