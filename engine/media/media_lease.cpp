#include "engine/media/media_lease.h"

#include "engine/dsp/sinc_filter.h"
#include "engine/media/media_plan.h"

#include <algorithm>

namespace cuestack {
namespace {

/// Calls `visit(number, neededUntil)` for each page of each range.
template <class Visit>
void forEachPage(const ClipRanges& ranges, const Visit& visit) noexcept {
    for (const FrameRange& range : ranges)
        for (Frames first = range.start; first < range.end; first = (first / pageFrames + 1) * pageFrames)
            visit(static_cast<std::uint32_t>(first / pageFrames),
                  std::min(range.end - first / pageFrames * pageFrames, pageFrames));
}

void askForPage(Page& page) noexcept {
    if (page.request.isMade.exchange(true)) return;
    LoadQueues& queues = *page.media->queues;
    page.media->presence.pin();
    ++queues.pagesOwed;
    queues.pagesAsked.add(page);
    queues.streamer.raise();
}

} // namespace

ClipRanges headOf(Frames from, FrameRange cut) noexcept {
    return {
        FrameRange{std::max(from - SincFilter::maxTaps / 2, cut.start), std::min(from + streamHeadFrames, cut.end)}};
}

void keepHead(Media& media, Frames from, bool isForPlay) noexcept {
    constexpr int afterEveryPlay = 100;
    if (media.loaded->pages.empty()) return;
    if (media.loaded->compressed) {
        if (!isForPlay) return;
        // The first may come at once.
        media.headTrimsLeft = 2;
    }
    forEachPage(headOf(from, {from, media.loaded->info.frames}), [&](std::uint32_t number, Frames /*until*/) {
        Page& page = media.loaded->pages[number];
        page.isKept = true;
        if (page.presence.state() != Presence::State::Absent) return;
        if (!page.presence.isPinned()) page.urgency = afterEveryPlay;
        askForPage(page);
    });
}

void dropHeads(Media& media) noexcept {
    // The streamer frees a page that it is asked for and that nobody wants.
    for (Page& page : media.loaded->pages)
        if (page.isKept.exchange(false)) askForPage(page);
}

MediaLease::MediaLease(Media& media, Frames startFrame, bool waits) noexcept : media_(&media), waits_(waits) {
    if (media.presence.pin() != Media::State::Absent) return;
    media.askedFrame = startFrame;
    if (media.request.isMade.exchange(true)) return;
    media.queues->soundsAsked.add(media);
    media.queues->loaders.raise();
}

MediaLease& MediaLease::operator=(const MediaLease& other) noexcept {
    if (this == &other) return *this;
    if (other.media_) other.media_->presence.pin();
    for (const std::uint32_t number : std::span(other.pages_).first(other.pageCount_))
        other.media_->loaded->pages[number].presence.pin();
    release();
    media_ = other.media_;
    waits_ = other.waits_;
    streams_ = other.streams_;
    pageCount_ = other.pageCount_;
    pages_ = other.pages_;
    return *this;
}

void MediaLease::release() noexcept {
    if (!media_) return;
    dropPages();
    streams_ = false;
    media_->touch();
    std::exchange(media_, nullptr)->presence.unpin();
}

bool MediaLease::isSettled() noexcept {
    if (waits_) media_->queues->await(media_->presence);
    const Media::State state = media_->state();
    streams_ = state == Media::State::Ready && !media_->loaded->pages.empty();
    return state != Media::State::Absent;
}

ClipSamples MediaLease::samples() const noexcept {
    if (streams_ || feed()) return {.rateHz = info().rateHz, .isStoredInStereo = info().channels() == 2};
    return media_->loaded->whole->samples();
}

void MediaLease::want(const ClipRanges& ranges) noexcept {
    std::array<std::uint32_t, mostPages> wanted{};
    std::uint8_t count = 0;
    forEachPage(ranges, [&](std::uint32_t number, Frames /*until*/) {
        if (count < mostPages && std::count(wanted.begin(), wanted.begin() + count, number) == 0)
            wanted[count++] = number;
    });
    if (count == pageCount_ && wanted == pages_) return;
    for (int place = 0; place < count; ++place) {
        Page& page = media_->loaded->pages[wanted[place]];
        page.urgency = place;
        if (page.presence.pin() == Presence::State::Absent) askForPage(page);
    }
    dropPages();
    pages_ = wanted;
    pageCount_ = count;
}

void MediaLease::dropPages() noexcept {
    bool hasSpentPage = false;
    for (const std::uint32_t number : std::span(pages_).first(std::exchange(pageCount_, 0)))
        hasSpentPage |= media_->loaded->pages[number].presence.unpin();
    if (hasSpentPage) media_->queues->streamer.raise();
}

const Page* MediaLease::pinnedPageAt(Frames frame) const noexcept {
    const std::span pinned = std::span(pages_).first(pageCount_);
    const auto number = std::ranges::find(pinned, frame / pageFrames);
    if (number == pinned.end()) return nullptr;
    const Page& page = media_->loaded->pages[*number];
    if (waits_) media_->queues->await(page.presence);
    return page.presence.state() == Presence::State::Ready ? &page : nullptr;
}

MediaLease::Supply MediaLease::supplyOf(const ClipRanges& ranges) const noexcept {
    Supply worst = Supply::Ready;
    forEachPage(ranges, [&](std::uint32_t number, Frames neededUntil) {
        const Page* page = pinnedPageAt(number * pageFrames);
        worst = std::max(worst, !page ? Supply::Late : page->frames < neededUntil ? Supply::Lost : Supply::Ready);
    });
    return worst;
}

void MediaLease::copy(int channel, Frames first, Frames count, float* out) const noexcept {
    for (const Frames end = first + count; first < end;) {
        const Frames offset = first % pageFrames;
        const Frames frames = std::min(end - first, pageFrames - offset);
        const Page* page = pinnedPageAt(first);
        const Frames held = page ? std::clamp<Frames>(page->frames - offset, 0, frames) : 0;
        if (held > 0) page->buffer->samples().copy(channel, offset, held, out);
        out = std::fill_n(out + held, frames - held, 0.0F);
        first += frames;
    }
}

} // namespace cuestack
