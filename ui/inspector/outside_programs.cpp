#include "ui/inspector/outside_programs.h"

#include "ui/widgets/controls.h"

#include <QDesktopServices>
#include <QFileDialog>
#include <QProcess>
#include <QSettings>
#include <QStandardPaths>

namespace cuestack {
namespace {

constexpr const char* audioEditorKey = "audioEditor";

} // namespace

bool chooseAudioEditor(QWidget* parent) {
    const QString suggested = QSettings().value(audioEditorKey, QStandardPaths::findExecutable("audacity")).toString();
    const QString program =
        QFileDialog::getOpenFileName(parent, QObject::tr("Choose the program that edits audio"), suggested);
    if (!program.isEmpty()) QSettings().setValue(audioEditorKey, program);
    return !program.isEmpty();
}

void openInAudioEditor(QWidget* parent, const QString& file) {
    if (!QSettings().contains(audioEditorKey) && !chooseAudioEditor(parent)) return;
    const QString program = QSettings().value(audioEditorKey).toString();
    // An absolute path is never taken for an option.
    if (!QProcess::startDetached(program, {QDir::toNativeSeparators(QFileInfo(file).absoluteFilePath())}))
        tell(parent, QObject::tr("%1 could not be started.").arg(program),
             {QObject::tr("Choose another program in the clip list's menu.")});
}

void showFolder(QWidget* parent, const QString& folder) {
    if (!QFileInfo(folder).isDir() || !QDesktopServices::openUrl(QUrl::fromLocalFile(folder)))
        tell(parent, QObject::tr("The folder could not be shown."), {QDir::toNativeSeparators(folder)});
}

} // namespace cuestack
