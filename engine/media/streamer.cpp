#include "engine/media/streamer.h"

#include "engine/media/file_checks.h"
#include "engine/media/media_plan.h"

#include <algorithm>

namespace cuestack {
namespace {

/// Past this, each file is closed after each read, since macOS lets a program open only 256.
constexpr std::size_t mostOpenStreams = 128;

Frames firstFrameOf(const Page& page) {
    return (&page - page.media->loaded->pages.data()) * pageFrames;
}

Frames fullFramesOf(const Page& page) {
    return std::min(pageFrames, page.media->loaded->info.frames - firstFrameOf(page));
}

std::ptrdiff_t bytesOf(const Page& page) {
    return page.buffer ? static_cast<std::ptrdiff_t>(page.buffer->bytes()) : 0;
}

/// True when the page needs no more looking after.
bool letGoOf(Page* page) {
    if (page->presence.isPinned()) return false;
    if (page->isKept && page->frames == fullFramesOf(*page)) return true;
    if (!page->presence.tryToEvict()) return false;
    page->media->account(-bytesOf(*page));
    page->buffer.reset();
    return true;
}

} // namespace

bool Streamer::step() {
    queues_.pagesAsked.takeAll([&](Page& page) {
        // The first ask's pin becomes the stream's.
        const auto [stream, isNew] = streams_.try_emplace(page.media);
        if (!isNew) page.media->presence.unpin();
        ++stream->second.pagesAsked;
        asked_.push_back(&page);
    });
    freeSpentPages();
    if (asked_.empty()) return false;
    const auto mostUrgent = std::ranges::min_element(asked_, {}, [](const Page* page) { return page->urgency.load(); });
    serve(**mostUrgent);
    asked_.erase(mostUrgent);
    --queues_.pagesOwed;
    queues_.progress.raise();
    return true;
}

void Streamer::serve(Page& page) {
    Stream& stream = streams_.at(page.media);
    --stream.pagesAsked;
    // Cleared first, so that a reader who comes after the look below asks again.
    page.request.isMade = false;
    if (page.presence.state() != Presence::State::Absent) {
        if (std::ranges::count(stream.pagesToFree, &page) == 0) stream.pagesToFree.push_back(&page);
        return;
    }
    if (!page.presence.isPinned() && !page.isKept) return;
    fill(page);
    stream.pagesToFree.push_back(&page);
    page.presence.settle(Presence::State::Ready);
}

void Streamer::fill(Page& page) const {
    Media& media = *page.media;
    SampleSource& source = *media.loaded->source;
    const Frames frames = fullFramesOf(page);
    page.frames = 0;
    try {
        page.buffer = std::make_unique<SampleBuffer>(media.loaded->info, frames, SampleBuffer::Use::Page);
        page.frames = page.buffer->fill(0, source, firstFrameOf(page), frames);
    } catch (const ChunkError& error) {
        media.failedChunk = error.chunk;
    } catch (const std::exception&) { // NOLINT(bugprone-empty-catch)
        // The page has no frames, which ends the plays that reach it.
    }
    media.account(bytesOf(page));
    if (page.frames < frames) {
        checkFiles(media); // It tells a new file from a damaged one.
        media.hasBrokenOff = media.isOutdated = true;
        ++queues_.staleCount;
    }
    // A decoder takes more memory than a short sound does.
    const bool isDecoded = media.loaded->compressed && &page == &media.loaded->pages.back();
    if (isDecoded || streams_.size() > mostOpenStreams) source.close();
}

void Streamer::freeSpentPages() {
    for (auto next = streams_.begin(); next != streams_.end();) {
        auto& [media, stream] = *next;
        std::erase_if(stream.pagesToFree, letGoOf);
        if (!stream.pagesToFree.empty() || stream.pagesAsked > 0) {
            ++next;
            continue;
        }
        media->loaded->source->close();
        media->presence.unpin();
        next = streams_.erase(next);
    }
    streamCount_ = streams_.size();
}

} // namespace cuestack
