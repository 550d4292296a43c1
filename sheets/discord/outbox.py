"""Setting a campaign's webhook, and queueing what is no event."""

from django.utils import timezone

from rules.core.refusals import AgainstRules, Invalid, NotFound
from sheets import limits
from sheets.discord import addresses
from sheets.discord.messages import divided
from sheets.markup import escaped
from sheets.models import Campaign, JournalPage, Post, Webhook
from sheets.storage.locking import locked, publish

TEST = "TWE Table can post here. This is a test from “{name}”."


def webhook_of(campaign: Campaign) -> Webhook | None:
    return Webhook.objects.filter(campaign=campaign).first()


def is_waiting(campaign: Campaign) -> bool:
    """Whether there is anything left to post."""
    return Webhook.objects.filter(campaign=campaign).with_news().exists()


def set_webhook(campaign: Campaign, url: str | None, posts: str | None) -> None:
    """A new address, or a new choice of posts, starts from now. The same address goes on."""
    url = None if url is None else addresses.checked(url)
    with locked(campaign.pk) as campaign:
        campaign.require_open()
        old = webhook_of(campaign)
        posts = posts or (old.posts if old else Webhook.Posts.ALL)
        rows = Webhook.objects.filter(campaign=campaign)
        if old and url in (None, old.url):
            if posts != old.posts:
                rows.update(posts=posts, cursor=campaign.latest_event)
            _resume(campaign)
        elif url:
            rows.delete()
            rows.create(campaign=campaign, url=url, posts=posts, cursor=campaign.latest_event)
        else:
            raise Invalid.at("url", "paste the webhook's address")
        publish(campaign)


def remove_webhook(campaign: Campaign) -> None:
    with locked(campaign.pk) as campaign:
        Webhook.objects.filter(campaign=campaign).delete()
        campaign.posts.all().delete()
        publish(campaign)


def send_test(campaign: Campaign) -> None:
    """It also takes up posting again, if that had stopped."""
    with locked(campaign.pk) as campaign:
        _require_webhook(campaign)
        content = TEST.format(name=escaped(campaign.name))
        campaign.posts.get_or_create(content=content, defaults={"after_event": 0})
        _resume(campaign)
        publish(campaign)


def send_recap(campaign: Campaign, recap: str) -> None:
    """For a GM who asks for it, and so can be told why not."""
    with locked(campaign.pk) as campaign:
        _require_webhook(campaign)
        if not queue(campaign, recap):
            raise AgainstRules("Too many posts are still waiting for Discord.")
        publish(campaign)


def queue_page(page: JournalPage) -> None:
    webhook = webhook_of(page.campaign)
    if webhook and webhook.posts != Webhook.Posts.RECAPS:
        queue(page.campaign, f"The GM shows a page: **{escaped(page.title)}**", page)


def queue(campaign: Campaign, text: str, page: JournalPage | None = None) -> bool:
    """Whether it will be posted. The caller holds the campaign's lock, and publishes."""
    if not webhook_of(campaign) or campaign.posts.count() >= limits.WAITING_POSTS:
        return False
    Post.objects.bulk_create(
        Post(campaign=campaign, after_event=campaign.latest_event, content=content, page=page)
        for content in divided(text)
    )
    return True


def _require_webhook(campaign: Campaign) -> None:
    if not webhook_of(campaign):
        raise NotFound("This campaign has no webhook.")


def _resume(campaign: Campaign) -> None:
    """A wait that Discord asked for counts as no failure, and is left to run out."""
    failing = Webhook.objects.filter(campaign=campaign, failures__gt=0)
    failing.update(is_stopped=False, failures=0, trouble="", retry_at=timezone.now())
