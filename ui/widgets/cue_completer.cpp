#include "ui/widgets/cue_completer.h"

#include "models/qt_text.h"

#include <QCompleter>
#include <QLineEdit>
#include <QStringListModel>

namespace cuestack {
namespace {

class CueCompleter final : public QCompleter {
public:
    CueCompleter(QLineEdit* line, const Document& document) : QCompleter(line), line_(line), document_(document) {
        setModel(new QStringListModel(this));
        setCaseSensitivity(Qt::CaseInsensitive);
        setFilterMode(Qt::MatchContains);
        // Listed as it is first typed in, since most fields never are.
        connect(line, &QLineEdit::textEdited, this, [this] { listNames(); });
        // A completion sets the text, which would leave the field looking untouched.
        connect(line, &QLineEdit::textChanged, this, [this](const QString& text) {
            if (!text.isEmpty() && text == std::exchange(offered_, {})) line_->setModified(true);
        });
    }

    QStringList splitPath(const QString& path) const override { return {path.section(',', -1).trimmed()}; }

    QString pathFromIndex(const QModelIndex& index) const override {
        const QString before = line_->text().left(line_->text().lastIndexOf(',') + 1);
        return offered_ = before + (before.isEmpty() ? "" : " ") + index.data().toString();
    }

private:
    void listNames() {
        if (std::exchange(listed_, document_.catalog().cues) == document_.catalog().cues) return;
        QStringList names;
        listed_.forEach([&](CueId, const Cue& cue) { names += toQt(cue.name); });
        names.sort();
        static_cast<QStringListModel*>(model())->setStringList(names);
    }

    QLineEdit* line_;
    const Document& document_;
    RecordTable<Cue> listed_;
    mutable QString offered_;
};

} // namespace

void completeCueNames(QLineEdit* line, const Document& document) {
    line->setCompleter(new CueCompleter(line, document));
}

} // namespace cuestack
