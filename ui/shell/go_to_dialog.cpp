#include "ui/shell/go_to_dialog.h"

#include "engine/base/unicode.h"
#include "models/base/qt_text.h"
#include "models/edits/subjects.h"
#include "ui/theme/theme.h"
#include "ui/widgets/controls.h"

#include <QBoxLayout>
#include <QCoreApplication>
#include <QDialog>
#include <QHeaderView>
#include <QKeyEvent>
#include <QLineEdit>
#include <QMenu>
#include <QPointer>
#include <QTreeWidget>

namespace cuestack {
namespace {

struct Destination {
    QString name;
    QString kind;
    Subject subject;
    QPointer<QAction> action;
};

QString plainTextOf(const QAction& action) {
    static const QRegularExpression mnemonic("&(.)");
    return action.text().replace(mnemonic, "\\1");
}

void collectCommands(const QList<QAction*>& actions, const QString& menuName, std::vector<Destination>& all) {
    for (QAction* action : actions) {
        if (!action->isEnabled() || action->isSeparator()) continue;
        if (const QMenu* menu = action->menu())
            collectCommands(menu->actions(), plainTextOf(*action), all);
        else
            all.push_back({plainTextOf(*action),
                           QString(menuName + "   " + action->shortcut().toString(QKeySequence::NativeText)).trimmed(),
                           {},
                           action});
    }
}

class GoToDialog final : public QDialog {
public:
    GoToDialog(QWidget* window, const Workspace& workspace, CueTableModel& cues, const QList<QAction*>& menus)
        : QDialog(window), catalog_(workspace.catalog()), cues_(cues) {
        collectCommands(menus, {}, others_);
        // Cues are too many to list, and have a search of their own.
        forEachKind([&]<class Record>(std::type_identity<Record>) {
            if (!Named<Record> || std::is_same_v<Record, Cue>) return;
            for (const auto id : tableOf<Record>(catalog_).ids())
                others_.push_back({nameOf(catalog_, id), titleOf(kindOf<Record>), id});
        });

        setWindowTitle(tr("Go to"));
        resize(520, 380);
        typed_->setPlaceholderText(tr("A cue, folder, bank, stack, bus, score, instrument or command"));
        describeControl(typed_, tr("Go to"), tr("Type part of a name, then press Return"));
        list_->setAccessibleName(tr("Matches"));
        list_->setColumnCount(2);
        list_->setHeaderHidden(true);
        list_->setRootIsDecorated(false);
        list_->setFocusPolicy(Qt::NoFocus);
        list_->header()->setStretchLastSection(false);
        list_->header()->setSectionResizeMode(0, QHeaderView::Stretch);
        list_->header()->setSectionResizeMode(1, QHeaderView::ResizeToContents);
        showWhenEmpty(list_, [] { return tr("Nothing matches. Try fewer letters."); });
        auto* layout = new QVBoxLayout(this);
        layout->addWidget(typed_);
        layout->addWidget(list_);
        connect(typed_, &QLineEdit::textChanged, this, &GoToDialog::search);
        connect(typed_, &QLineEdit::returnPressed, this, &QDialog::accept);
        connect(list_, &QTreeWidget::itemClicked, this, &QDialog::accept);
        search({});
    }

    Destination chosen() const {
        const int row = list_->currentIndex().row();
        return row < 0 ? Destination() : found_[row];
    }

protected:
    void keyPressEvent(QKeyEvent* event) override {
        if (QList<int>{Qt::Key_Up, Qt::Key_Down, Qt::Key_PageUp, Qt::Key_PageDown}.contains(event->key())) {
            const int step = event->key() == Qt::Key_Up || event->key() == Qt::Key_Down ? 1 : 10;
            const bool isUp = event->key() == Qt::Key_Up || event->key() == Qt::Key_PageUp;
            const int row = list_->currentIndex().row() + (isUp ? -step : step);
            list_->setCurrentItem(list_->topLevelItem(std::max(0, std::min(row, list_->topLevelItemCount() - 1))));
        } else {
            QDialog::keyPressEvent(event);
        }
    }

private:
    void search(const QString& typed) {
        constexpr std::size_t mostListed = 200;
        const QString text = typed.simplified();
        const auto keyOf = [](const QString& any) { return toQt(matchKey(any.toStdString())); };
        const QString wanted = keyOf(text);
        const QStringList words = wanted.split(' ', Qt::SkipEmptyParts);
        const auto holdsWords = [&](const QString& name) {
            return std::ranges::all_of(words, [key = keyOf(name)](const QString& word) { return key.contains(word); });
        };
        // The whole name first, then its start, then any part, then a cue's file, alias, stack or bus.
        std::array<std::vector<Destination>, 4> ranks;
        const auto rankOf = [&](const QString& name) -> std::vector<Destination>& {
            if (const QString key = keyOf(name); key.startsWith(wanted)) return ranks[key == wanted ? 0 : 1];
            return ranks[holdsWords(name) ? 2 : 3];
        };
        for (const CueId id : text.isEmpty() ? std::vector<CueId>() : cues_.search(text)) {
            const Cue& cue = catalog_.cues[id];
            if (auto& rank = rankOf(toQt(cue.name)); rank.size() < mostListed)
                rank.push_back({toQt(cue.name), tr("Cue in %1").arg(toQt(catalog_.banks[cue.bank].name)), id});
        }
        for (const Destination& other : others_)
            if (holdsWords(other.name + ' ' + other.kind)) rankOf(other.name).push_back(other);

        found_.clear();
        for (const auto& rank : ranks) found_.insert(found_.end(), rank.begin(), rank.end());
        found_.resize(std::min(found_.size(), mostListed));
        list_->clear();
        for (const Destination& destination : found_) {
            auto* item = new QTreeWidgetItem(list_, {destination.name, destination.kind});
            item->setSizeHint(0, {0, rowHeight});
            item->setForeground(1, colors().dimText);
            item->setTextAlignment(1, Qt::AlignRight | Qt::AlignVCenter);
        }
        list_->setCurrentItem(list_->topLevelItem(0));
    }

    const Catalog& catalog_;
    CueTableModel& cues_;
    std::vector<Destination> others_;
    std::vector<Destination> found_;
    QLineEdit* typed_ = new QLineEdit;
    QTreeWidget* list_ = new QTreeWidget;
};

} // namespace

void goTo(QWidget* window, Workspace& workspace, CueTableModel& cues, const QList<QAction*>& menus) {
    GoToDialog dialog(window, workspace, cues, menus);
    if (dialog.exec() != QDialog::Accepted) return;
    const Destination destination = dialog.chosen();
    if (destination.action)
        destination.action->trigger();
    else
        workspace.selection.reveal(destination.subject);
}

} // namespace cuestack
