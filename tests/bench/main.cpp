#include "tests/bench/failure.h"
#include "ui/shell/shared_heap.h"
#include "ui/theme/theme.h"

#include <QApplication>
#include <QTemporaryDir>

#include <benchmark/benchmark.h>

int main(int argc, char** argv) {
    cuestack::shareHeapAmongThreads();
    benchmark::Initialize(&argc, argv);
    if (benchmark::ReportUnrecognizedArguments(argc, argv)) return 1;

    // Every run starts with empty caches, and leaves the user's own alone.
    const QTemporaryDir home;
    for (const char* variable : {"XDG_CONFIG_HOME", "XDG_CACHE_HOME", "XDG_DATA_HOME", "XDG_RUNTIME_DIR"})
        qputenv(variable, home.path().toUtf8());
    qputenv("QT_QPA_PLATFORM", "offscreen");
    const QApplication application(argc, argv);
    QApplication::setOrganizationName("cuestack-bench");
    cuestack::applyTheme(cuestack::Theme::Dark);

    benchmark::RunSpecifiedBenchmarks();
    benchmark::Shutdown();
    return cuestack::bench::anyFailed ? 1 : 0;
}
