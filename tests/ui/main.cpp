#include "tests/support/suite.h"
#include "ui/theme/theme.h"

#include <QApplication>
#include <QSettings>
#include <QTemporaryDir>

int main(int argc, char** argv) {
    // Settings, caches and recovery files go where they cannot touch the user's own.
    const QTemporaryDir home;
    for (const char* variable : {"XDG_CONFIG_HOME", "XDG_CACHE_HOME", "XDG_DATA_HOME", "XDG_RUNTIME_DIR"})
        qputenv(variable, home.path().toUtf8());
    qputenv("QT_QPA_PLATFORM", qEnvironmentVariable("CUESTACK_TEST_PLATFORM", "offscreen").toUtf8());
    QApplication::setAttribute(Qt::AA_DontUseNativeDialogs);
    const QApplication application(argc, argv);
    QApplication::setOrganizationName("cuestack-tests");
    cuestack::applyTheme(cuestack::Theme::Dark);
    return cuestack::test::runSuites(argc, argv);
}
