#include "ui/cues/placeholders.h"

#include "models/base/qt_text.h"
#include "models/import/synthesis/placeholder_speech.h"
#include "ui/widgets/job_progress.h"

#include <QInputDialog>
#include <QSettings>

namespace cuestack {
namespace {

constexpr const char* speechLanguageKey = "speech/language";

/// Empty when cancelled.
QString askLanguage(QWidget* parent, const QString& lines, const QString& failure) {
    QStringList languages;
    const auto list = [&](const Progress&) {
        languages = speechLanguages();
        return true;
    };
    if (!runOrExplain(parent, QObject::tr("Asking espeak-ng for its languages…"), failure, list)) return {};
    QInputDialog dialog(parent);
    dialog.setWindowTitle(QObject::tr("Placeholder speech"));
    dialog.setLabelText(QObject::tr("Speak %1 with no recording, in the language:").arg(lines));
    dialog.setComboBoxItems(languages);
    dialog.setTextValue(QSettings().value(speechLanguageKey, "en").toString());
    dialog.setOkButtonText(QObject::tr("Make placeholders"));
    if (dialog.exec() != QDialog::Accepted) return {};
    QSettings().setValue(speechLanguageKey, dialog.textValue());
    return dialog.textValue();
}

} // namespace

QString makePlaceholders(QWidget* parent, Workspace& workspace) {
    Document& document = workspace.document;
    const RecordTable<Cue> cues = document.catalog().cues;
    const bool isOfSelection = !workspace.selection.cues().empty();
    std::vector<CueId> lines = isOfSelection ? workspace.selection.cues() : cues.ids();
    std::erase_if(lines, [&](CueId id) { return !awaitsRecording(cues[id]); });
    if (lines.empty()) {
        emit document.refused(
            (isOfSelection ? QObject::tr("No selected line needs one.") : QObject::tr("No line needs one.")) +
            QObject::tr(" Give a cue that has no clips a Text, under Speech in the inspector."));
        return {};
    }
    const QString count = counted(std::ssize(lines), QObject::tr("line"), QObject::tr("lines"));
    const QString failure = QObject::tr("The placeholders could not be made.");
    const QString language = askLanguage(parent, count, failure);
    const auto speak = [&, folder = document.folder(), inheritance = document.inheritance()](const Progress& progress) {
        for (qsizetype done = 0; done < std::ssize(lines); ++done) {
            if (!progress.report(done, std::ssize(lines))) return false;
            writePlaceholder(inheritance.resolved(cues[lines[done]]), language, folder);
        }
        return true;
    };
    if (language.isEmpty() || !runOrExplain(parent, QObject::tr("Speaking the lines…"), failure, speak)) return {};
    const auto attach = [&](Catalog& draft) {
        for (const CueId id : lines)
            draft.cues.update(id, [&](Cue& cue) { attachPlaceholder(cue, document.inheritance(), language); });
    };
    if (!document.edit(QObject::tr("Make placeholders"), attach)) return {};
    workspace.problems.recheck();
    return QObject::tr("Made placeholders for %1.").arg(count);
}

} // namespace cuestack
