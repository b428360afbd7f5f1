#include "engine/devices/live/device_list.h"
#include "ui/shell/main_window.h"
#include "ui/shell/shared_heap.h"
#include "ui/theme/preferences.h"
#include "ui/widgets/mac_delete_key.h"

#include <QApplication>
#include <QCommandLineParser>
#include <QTimer>

#include <cuestack/qt_backend.hpp>

int main(int argc, char** argv) {
    using namespace cuestack;

    shareHeapAmongThreads();
    const QApplication application(argc, argv);
    QApplication::setOrganizationName("cuestack");
    QApplication::setApplicationName("cuestack");
    QApplication::setDesktopFileName("cuestack");
    QApplication::setApplicationVersion(CUESTACK_VERSION);

    QCommandLineParser parser;
    parser.setApplicationDescription("Edits and auditions a game's sounds.");
    parser.addHelpOption();
    parser.addVersionOption();
    parser.addOption({"demo", "Opens your own copy of the demo."});
    parser.addPositionalArgument("project", "A project or a stack file to open.", "[PROJECT]");
    parser.process(application);
    const QStringList files = parser.positionalArguments();
    if (files.size() + (parser.isSet("demo") ? 1 : 0) > 1) parser.showHelp(2);

    registerOutputBackend(qtBackend());
    applyTheme(preferredTheme());
    QApplication::setWindowIcon(themedIcon("cuestack", &ThemeColors::accent));
#ifdef Q_OS_MACOS
    const MacDeleteKey deleteKey;
#endif
    Workspace workspace(preferredOutput());
    MainWindow window(workspace);
    window.show();
    QTimer::singleShot(0, &window, [&] {
        if (parser.isSet("demo")) window.keeper().openDemo();
        if (!files.isEmpty()) window.keeper().open(files.front());
    });
    return QApplication::exec();
}
