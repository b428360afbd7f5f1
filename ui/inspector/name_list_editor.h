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

/// Any other list of names, such as a cue's layers.
template <class Owner>
class ListedNamesEditor final : public NameListEditor {
public:
    ListedNamesEditor(Workspace& workspace, const List<Owner, std::string>& list)
        : NameListEditor(workspace, list, targetOf(list.member)), list_(list.member) {}

    void showList(const Owner& owner) { showNames(owner.*list_); }

private:
    void add(Catalog& draft, const QString& typed) override {
        if (const auto id = workspace().selection.template single<Owner>())
            addName(draft, workspace().document.names(), *id, list_, typed);
    }
    void remove(Catalog& draft, std::size_t index) override {
        if (const auto id = workspace().selection.template single<Owner>()) removeElement(draft, *id, list_, index);
    }

    std::vector<std::string> Owner::*list_;
};

} // namespace cuestack
