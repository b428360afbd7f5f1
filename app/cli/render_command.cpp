#include "app/cli/commands.h"
#include "app/cli/console.h"
#include "app/cli/performance.h"
#include "engine/media/encoders/audio_writer.h"
#include "engine/media/media_cache.h"
#include "engine/scenario/offline_render.h"
#include "models/base/qt_text.h"

#include <iostream>

namespace cuestack::cli {
namespace {

constexpr quint64 largestBlockFrames = 1 << 20;

std::string peakText(float peak) {
    return peak > 0 ? "peak " + QString::number(20 * std::log10(peak), 'f', 1).toStdString() + " dB" : "silent";
}

} // namespace

ExitStatus runRender(Arguments& arguments) {
    QList<QCommandLineOption> options{{"out", "The WAV file to write. Required.", "WAV"}};
    options << Performance::options()
            << QCommandLineOption("block", "Render this many frames at a time. The sound is the same.", "N");
    if (!arguments.parse(options, "Writes 48 kHz stereo 32-bit float. With no --cue, --scenario or --script it starts\n"
                                  "every stack. A loop that nothing stops needs --duration-ms.\n"
                                  "Missing sounds are warned about, and the rest renders."))
        return ExitStatus::Done;
    const std::filesystem::path outPath = arguments.requiredPath("out");
    OfflineOptions offline;
    if (const auto block = arguments.wholeNumber("block", 1, largestBlockFrames))
        offline.blockFrames = static_cast<Frames>(*block);

    catchInterrupts();
    Performance performance(arguments, Pace::Offline);
    MediaCache media(performance.files());
    if (performance.hasScript()) performance.recordScript(media);
    const std::unique_ptr<PendingFile> out = performance.openOutput("out", outPath);
    OfflineResult result;
    float peak = 0;
    try {
        AudioWriter wav(out->path(), 2, outputRateHz);
        offline.onDecision = [&](const Decision& decision) { performance.note(decision); };
        offline.onSamples = [&](std::span<const StereoFrame> frames) {
            if (isInterrupted()) throw std::runtime_error("interrupted; nothing was written");
            for (const StereoFrame& frame : frames)
                peak = std::max({peak, std::abs(frame.left), std::abs(frame.right)});
            wav.write(frames);
        };
        result =
            renderOffline(performance.scenario(), performance.catalog(), performance.projectFolder(), media, offline);
        wav.finish();
    } catch (const AudioFileError& error) {
        throw out->failure(error.what());
    }
    printProblems(result.warnings);
    performance.commitLog();
    out->commit();
    performance.mentionDelay();

    std::cout << "Rendered " << secondsText(result.frames) << " to " << pathToQt(outPath).toStdString() << ": "
              << performance.tally() << ", " << peakText(peak) << '\n';
    return ExitStatus::Done;
}

} // namespace cuestack::cli
