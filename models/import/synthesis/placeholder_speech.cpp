#include "models/import/synthesis/placeholder_speech.h"

#include "engine/base/text.h"
#include "engine/playback/api/random.h"
#include "models/base/file_names.h"
#include "models/base/qt_text.h"
#include "models/files/file_transaction.h"
#include "models/import/sounds/cue_memory.h"
#include "models/import/sounds/sound_intake.h"

#include <QFileInfo>
#include <QProcess>
#include <QRegularExpression>
#include <QTemporaryDir>

namespace cuestack {
namespace {

[[noreturn]] void failSpeech(const QString& sentence) {
    throw std::runtime_error(sentence.toStdString());
}

/// Returns what it printed.
QString runEspeak(const QStringList& arguments, const QByteArray& input = {}) {
    QProcess espeak;
    espeak.start("espeak-ng", arguments);
    if (!espeak.waitForStarted())
        failSpeech(QObject::tr("Placeholders need the program espeak-ng, which was not found."));
    espeak.write(input);
    espeak.closeWriteChannel();
    if (!espeak.waitForFinished() || espeak.exitStatus() != QProcess::NormalExit || espeak.exitCode() != 0)
        failSpeech(QObject::tr("espeak-ng failed. %1").arg(QString::fromUtf8(espeak.readAllStandardError()).trimmed()));
    return QString::fromUtf8(espeak.readAllStandardOutput());
}

/// Each speaker keeps one of four voices of the line's gender.
QString voiceOf(const Cue& cue, const QString& language) {
    const std::uint64_t variant = 1 + playback::hashOfName(foldCase(cue.speaker.value_or(""))) % 4;
    if (cue.gender == Gender::Neutral)
        return language + "+klatt" + (variant > 1 ? QString::number(variant) : QString());
    return language + (cue.gender == Gender::Female ? "+f" : "+m") + QString::number(variant);
}

/// Even on its input, espeak-ng takes a control character for a command and double brackets for phonemes.
QByteArray plainWordsOf(const Cue& cue) {
    static const QRegularExpression markup(R"([\x00-\x1f\[\]])");
    return toQt(*cue.text).replace(markup, " ").toUtf8() + '\n';
}

} // namespace

QStringList speechLanguages() {
    QStringList languages{"en"};
    for (const QString& row : runEspeak({"--voices"}).split('\n', Qt::SkipEmptyParts).mid(1))
        languages += row.simplified().section(' ', 1, 1);
    languages.removeDuplicates();
    languages.sort();
    return languages;
}

bool awaitsRecording(const Cue& cue) {
    return cue.text && awaitsSound(cue);
}

std::string placeholderPathOf(const Cue& cue, const QString& language) {
    const auto digest =
        static_cast<std::uint32_t>(playback::hashOfName(voiceOf(cue, language).toStdString() + '\n' + *cue.text));
    return ("audio/placeholders/" + safeFileStem(toQt(cue.name)) + '_' +
            QString::number(digest, 16).rightJustified(8, '0') + ".wav")
        .toStdString();
}

void writePlaceholder(const Cue& cue, const QString& language, const std::filesystem::path& projectFolder) {
    const std::filesystem::path file = projectFolder / pathFromUtf8(placeholderPathOf(cue, language));
    if (QFileInfo::exists(pathToQt(file))) return;
    const QTemporaryDir scratch;
    if (!scratch.isValid()) failSpeech(scratch.errorString());
    const QString spoken = scratch.filePath("line.wav");
    runEspeak({"-v", voiceOf(cue, language), "-b", "1", "-w", spoken, "--stdin"}, plainWordsOf(cue));
    // It can exit with 0 and write nothing.
    if (!QFileInfo::exists(spoken))
        failSpeech(QObject::tr("espeak-ng made no sound of the line %1.").arg(toQt(inQuotes(cue.name))));
    FileTransaction transaction(projectFolder);
    transaction.copy(pathFromQt(spoken), file);
    transaction.commit();
}

void attachPlaceholder(Cue& cue, const Inheritance& inheritance, const QString& language) {
    if (!awaitsRecording(cue)) return;
    const std::string file = placeholderPathOf(inheritance.resolved(cue), language);
    if (cue.clips.size() == 1 && cue.clips[0].file == file) return;
    const std::vector<Clip> before = std::exchange(cue.clips, {{.file = file, .placeholder = true}});
    keepCommentsOfGoneClips(before, cue);
}

} // namespace cuestack
