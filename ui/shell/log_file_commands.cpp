#include "ui/shell/log_file_commands.h"

#include "models/base/qt_text.h"

#include <QAction>
#include <QFileDialog>

namespace cuestack {

void addLogFileCommands(QWidget* window, Workspace& workspace, Commands& commands, QMenu* menu) {
    Diagnostics& diagnostics = workspace.diagnostics;
    const auto add = [&](const Commands::Description& description, Diagnostics::Record record, const char* fileName) {
        QAction* action = commands.add(menu, description, {});
        action->setCheckable(true);
        const auto showState = [action, &diagnostics, record] { action->setChecked(diagnostics.isWriting(record)); };
        QObject::connect(&diagnostics, &Diagnostics::writingChanged, action, showState);
        QObject::connect(action, &QAction::triggered, window, [=, &workspace, &diagnostics] {
            if (diagnostics.isWriting(record)) {
                diagnostics.stopWriting(record);
                return;
            }
            const QString path = QFileDialog::getSaveFileName(window, action->iconText().remove(u'…'),
                                                              pathToQt(workspace.document.folder() / fileName),
                                                              QObject::tr("JSON lines (*.jsonl)"));
            if (!path.isEmpty()) diagnostics.startWriting(record, pathFromQt(path));
            showState();
        });
    };
    add({"writeLog", QObject::tr("&Write log to file…")}, Diagnostics::Record::Log, "log.jsonl");
    add({"writeStatistics", QObject::tr("Write s&tatistics to file…")}, Diagnostics::Record::Statistics,
        "statistics.jsonl");
}

} // namespace cuestack
