#include "tests/support/suite.h"

#include <QCoreApplication>
#include <QTemporaryDir>

int main(int argc, char** argv) {
    // Settings, caches and recovery files go where they cannot touch the user's own.
    const QTemporaryDir home;
    for (const char* variable : {"XDG_CONFIG_HOME", "XDG_CACHE_HOME", "XDG_DATA_HOME"})
        qputenv(variable, home.filePath(variable).toUtf8());
    const QCoreApplication application(argc, argv);
    return cuestack::test::runSuites(argc, argv);
}
