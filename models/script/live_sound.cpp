#include "models/script/live_sound.h"

#include "models/files/project_files.h"

#include <QDebug>
#include <QRandomGenerator>

namespace cuestack {
namespace {

Catalog catalogIn(const std::filesystem::path& file) {
    ReadProject read = openProjectFiles(file);
    const auto error = std::ranges::find(read.problems, Severity::Error, &Problem::severity);
    if (error != read.problems.end()) throw std::runtime_error(describe(*error));
    return std::move(*read.catalog);
}

} // namespace

LiveSound::LiveSound(QJSEngine& js, const std::filesystem::path& catalogFile, const OutputChoice& output)
    : catalog_(catalogIn(catalogFile)), seed_(QRandomGenerator::global()->generate()),
      engine_(makeEngine(catalog_, catalogFile.parent_path(), media_, {.seed = seed_})),
      output_([this](std::span<StereoFrame> out) { engine_.renderer->render(out); }, output,
              [this](bool isLost) { engine_.renderer->setOutputLost(isLost); }),
      sound_(js, *this, seed_) {
    constexpr int tickMs = 15;
    QObject::connect(&timer_, &QTimer::timeout, &sound_, [this] { tick(); });
    timer_.start(tickMs);
}

void LiveSound::warn(const std::string& warning) {
    qWarning("%s", warning.c_str());
}

void LiveSound::tick() {
    // Callbacks run this far ahead, so that their commands arrive in time to land on their frames.
    constexpr Frames leadFrames = outputRateHz / 20;
    const std::vector<Decision> decisions = engine_.controller->poll();
    peaks().note(engine_.controller->status());
    sound_.note(decisions);
    if (const QJSValue error = sound_.clock().runCallbacks(engine_.controller->renderedFrames() + leadFrames);
        error.isError())
        qWarning().noquote().nospace() << error.property("fileName").toString() << ':'
                                       << error.property("lineNumber").toInt() << ": " << error.toString();
}

} // namespace cuestack
