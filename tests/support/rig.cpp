#include "tests/support/rig.h"

#include "tests/support/allocation_guard.h"

namespace cuestack::test {

Sound soundOf(std::span<const StereoFrame> frames) {
    Sound sound;
    for (const StereoFrame frame : frames) {
        sound.left.push_back(frame.left);
        sound.right.push_back(frame.right);
    }
    return sound;
}

float peakFrom(const Samples& samples, std::size_t first) {
    float peak = std::abs(samples.at(first));
    for (std::size_t n = first; n < samples.size(); ++n) peak = std::max(peak, std::abs(samples[n]));
    return peak;
}

float largestStep(const Samples& samples) {
    float step = 0;
    for (std::size_t n = 1; n < samples.size(); ++n) step = std::max(step, std::abs(samples[n] - samples[n - 1]));
    return step;
}

void renderGuarded(Renderer& renderer, std::span<StereoFrame> out) {
    const AllocationGuard guard;
    renderer.render(out);
    const long heapCalls = guard.allocations() + guard.frees();
    if (heapCalls > 0) QFAIL("The render call allocated or freed memory");
}

Rig::Rig() {
    catalog.banks.add({.name = "main"});
}

Clip Rig::clip(const std::string& file, const Samples& samples, int rateHz) const {
    folder.writeWav(file, {samples}, rateHz);
    return {.file = file};
}

CueId Rig::addCue(const std::string& name, const Samples& samples, Cue settings, int rateHz) {
    settings.name = name;
    settings.pan = -1;
    settings.clips.resize(1);
    settings.clips[0].file = clip("audio/" + name + ".wav", samples, rateHz).file;
    return addCue(settings);
}

Controller& Rig::engine() {
    if (engine_.controller)
        engine_.controller->setCatalog(catalog, folder.path());
    else
        engine_ = makeEngine(catalog, folder.path(), media, options);
    return *engine_.controller;
}

Sound Rig::render(Frames count, Frames block) {
    Controller& controller = engine();
    std::vector<StereoFrame> frames(count);
    for (Frames first = 0; first < count; first += block)
        renderGuarded(*engine_.renderer, std::span(frames).subspan(first, std::min(block, count - first)));
    if (polls)
        for (Decision& decision : controller.poll()) {
            // A mix test refuses the pairs that this list lacks.
            if (decision.reason != Reason::None && std::ranges::count(reasonsOf(decision.event), decision.reason) == 0)
                throw std::runtime_error("reasonsOf lacks " + toJsonLine(decision));
            decisions.push_back(std::move(decision));
        }
    return soundOf(frames);
}

QStringList Rig::log() const {
    QStringList lines;
    for (const Decision& decision : decisions) {
        const QStringList words{QString::number(decision.frame), nameOf(decision.event),
                                QString::fromStdString(decision.cue), nameOf(decision.reason)};
        lines << words.join(' ').trimmed();
    }
    return lines;
}

std::vector<Decision> Rig::decisionsOf(Event event) const {
    std::vector<Decision> chosen = decisions;
    std::erase_if(chosen, [&](const Decision& decision) { return decision.event != event; });
    return chosen;
}

} // namespace cuestack::test
