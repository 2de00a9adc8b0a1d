from concurrent.futures import ThreadPoolExecutor

from characters.models import Call
from tests.support.racing import at_once
from tests.support.servers import Server


def test_a_repeated_key_gets_the_first_answer_even_when_it_would_now_be_refused(cast):
    replies = [cast.gm.post("money", cast.mercedes, amount="100", way="pay", key="k") for _ in range(2)]
    assert all("Mercedes pays 1g" in reply.text for reply in replies)
    assert cast.mercedes.purse == 0


def test_a_key_with_other_content_or_from_another_seat_is_refused(cast):
    cast.gm.do("roll_dice", dice="1d6", secret="on", key="k")
    assert "already sent" in cast.gm.refused("roll_dice", dice="1d4", secret="on", key="k")
    assert "already sent" in cast.player.refused("roll_dice", dice="1d6", secret="on", key="k")


def test_a_refusal_spends_no_key(cast):
    cast.gm.refused("hurt", cast.mercedes, damage=0, key="k")
    assert "takes 1 damage" in cast.gm.do("hurt", cast.mercedes, damage=1, key="k")


def test_starting_a_campaign_acts_once(cast):
    for _ in range(2):
        cast.gm.client.post("/campaigns/new/", {"name": "Second", "key": "k"})
    assert cast.gm.client.get("/campaigns/").text.count(">Second<") == 1


def test_forms_work_without_scripts(cast):
    url = cast.url("hurt", cast.mercedes)
    assert "Mercedes takes 2 damage" in cast.gm.client.post(url, {"damage": 2}, follow=True).text
    refusal = cast.gm.client.post(url, {"damage": "much"})
    assert (refusal.status_code, "Type a whole number" in refusal.text) == (422, True)


def test_one_key_sent_eight_times_at_once_acts_once(live, server):
    pay = (live.url("money", live.mercedes), live.gm, {"amount": "1", "way": "pay", "key": "k"})
    assert at_once(server, [pay] * 8) == [200] * 8
    assert live.mercedes.purse == 99


def test_people_acting_at_once_lose_nothing(live, server):
    pay = [(live.url("money", live.mercedes), live.gm, {"amount": "1", "way": "pay", "key": n}) for n in range(12)]
    notes = (live.url("notes", live.mercedes), live.player, {"text": "Mine"})
    hurt = (live.url("hurt", live.mercedes), live.gm, {"damage": 1})
    assert set(at_once(server, [*pay, notes, hurt, hurt])) == {200}
    assert (live.mercedes.purse, live.mercedes.notes, live.mercedes.damage) == (88, "Mine", 2)


def test_the_gm_and_a_player_answering_at_once_roll_once(live, server):
    live.gm.do("test", who=[live.mercedes], skill=live.skill("Sailor"), rank="Novice", how="call")
    url = live.url("answer", live.mercedes, live.all(Call).get())
    assert sorted(at_once(server, [(url, live.gm, {"key": 1}), (url, live.player, {"key": 2})])) == [200, 422]
    assert live.gm.log().count("tests Sailor") == 1


def test_every_acknowledged_action_survives_a_kill(live, database_url):
    url, acknowledged = live.url("money", live.mercedes), []

    def keep_paying(server, worker):
        try:
            for number in range(200):
                key = f"{worker}-{number}"
                if (
                    server.request(url, live.gm, {"amount": "1", "way": "receive", "reason": key, "key": key}).status
                    == 200
                ):
                    acknowledged.append(key)
                if len(acknowledged) >= 25:
                    server.process.kill()
        except OSError:
            pass

    with Server(DATABASE_URL=database_url) as server, ThreadPoolExecutor(3) as pool:
        list(pool.map(keep_paying, [server] * 3, range(3)))
        assert server.process.wait() == -9
    with Server(DATABASE_URL=database_url) as server:
        log = server.request(live.url("log"), live.gm).read().decode().partition('id="ledger"')[0]
    assert len(acknowledged) >= 25
    assert all(f"({key})" in log for key in acknowledged)
    assert live.mercedes.purse == 100 + log.count("Mercedes receives 1b")
