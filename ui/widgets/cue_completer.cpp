#include "ui/widgets/cue_completer.h"

#include "engine/base/text.h"
#include "engine/base/unicode.h"
#include "models/base/qt_text.h"

#include <QAbstractItemView>
#include <QCompleter>
#include <QCoreApplication>
#include <QKeyEvent>
#include <QLineEdit>
#include <QStringListModel>

namespace cuestack {
namespace {

/// Those that start with the text come first.
QStringList cueNamesHolding(const Catalog& catalog, const QString& typed) {
    constexpr qsizetype mostSuggested = 50;
    const std::string wanted = matchKey(typed.trimmed().toStdString());
    QStringList starting;
    QStringList holding;
    catalog.cues.forEach([&](CueId, const Cue& cue) {
        if (starting.size() == mostSuggested) return;
        const std::size_t at = matchKey(cue.name).find(wanted);
        QStringList& names = at == 0 ? starting : holding;
        if (at != std::string::npos && names.size() < mostSuggested) names << toQt(cue.name);
    });
    starting.sort(Qt::CaseInsensitive);
    holding.sort(Qt::CaseInsensitive);
    QStringList names = starting + holding;
    names.removeDuplicates();
    return names;
}

/// A field's own completer would leave it looking untouched, and keep Return from the delegate of a cell.
class CueCompleter final : public QCompleter {
public:
    CueCompleter(QLineEdit* line, const Document& document, CueNames count)
        : QCompleter(line), line_(line), document_(document), count_(count), names_(new QStringListModel(this)) {
        setModel(names_);
        setWidget(line);
        setCompletionMode(UnfilteredPopupCompletion);
        setWrapAround(false);
        popup()->setObjectName("cueSuggestions");
        popup()->setAccessibleName(tr("Matching cues"));
        connect(line, &QLineEdit::textEdited, this, [this] { suggest(); });
        connect(popup(), &QAbstractItemView::clicked, this,
                [this] { finishWith(QKeyEvent(QEvent::KeyPress, Qt::Key_Return, {})); });
    }

protected:
    bool eventFilter(QObject* watched, QEvent* event) override {
        const auto* press = event->type() == QEvent::KeyPress ? static_cast<QKeyEvent*>(event) : nullptr;
        const int key = press && watched == popup() ? press->key() : 0;
        if (key != Qt::Key_Return && key != Qt::Key_Enter && key != Qt::Key_Tab)
            return QCompleter::eventFilter(watched, event);
        finishWith(QKeyEvent(QEvent::KeyPress, key, press->modifiers()));
        return true;
    }

private:
    qsizetype startOfName() const { return count_ == CueNames::List ? line_->text().lastIndexOf(',') + 1 : 0; }

    // The list is made for each key, since one that held every cue would take too long to fill.
    void suggest() {
        const QString typed = line_->text().mid(startOfName()).trimmed();
        const QStringList found = typed.isEmpty() ? QStringList() : cueNamesHolding(document_.catalog(), typed);
        names_->setStringList(found);
        if (found.isEmpty() || found == QStringList{typed}) return popup()->hide();
        complete();
        const bool isKnown =
            document_.names().find(typed.toStdString(), banksOpenFirst(document_.catalog())).has_value();
        const QModelIndex only = found.size() == 1 && !isKnown ? popup()->model()->index(0, 0) : QModelIndex();
        popup()->selectionModel()->setCurrentIndex(only, QItemSelectionModel::ClearAndSelect);
    }

    void finishWith(QKeyEvent key) {
        if (const QModelIndex chosen = popup()->currentIndex(); chosen.isValid()) {
            const QString before = line_->text().left(startOfName());
            line_->setText(before + (before.isEmpty() ? "" : " ") + chosen.data().toString());
            line_->setModified(true);
        }
        popup()->hide();
        QCoreApplication::sendEvent(line_, &key);
    }

    QLineEdit* line_;
    const Document& document_;
    CueNames count_;
    QStringListModel* names_;
};

} // namespace

void completeCueNames(QLineEdit* line, const Document& document, CueNames count) {
    new CueCompleter(line, document, count);
}

} // namespace cuestack
