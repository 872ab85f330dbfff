from dataclasses import replace
from datetime import timedelta

from trainer.practice.course import CourseProgress, SavedCourse, Step
from trainer.practice.exam.result import ExamResult, ExamState


def test_each_step_leads_to_the_next(clock):
    failed = ExamResult(clock.now(), 150, 0.9954, 0.005, 0.003, 0.007, ("a habit",))
    journey = CourseProgress(SavedCourse(), clock.now(), ready_loss=0.002)
    for change, step, words in [
        ({}, Step.MACHINE, "0 of 4 parts"),
        ({"bookmark": SavedCourse(True, 4)}, Step.CHART, "Not started"),
        ({"lines": 16, "lines_learned": 15}, Step.CHART, "15 of 16 lines"),
        ({"lines_learned": 16, "card_hands": 49}, Step.CARD, "49 of 50 hands"),
        ({"card_hands": 60}, Step.EXAM, "Not taken"),
        ({"exams": (failed,)}, Step.EXAM, "Not yet passed"),
        ({"exams": (failed, failed._replace(loss=0.002))}, Step.UPKEEP, "Nothing due"),
        ({"now": clock.now() + timedelta(days=15)}, Step.UPKEEP, "The exam is stale"),
        ({"due": 2}, Step.UPKEEP, "2 leaks due"),
        ({"sheet": ExamState(1)}, Step.EXAM, "Paused at 0 of 150"),
    ]:
        journey = replace(journey, **change)
        assert (journey.next_step, journey.words(step)) == (step, words)


def test_a_failed_exam_is_followed_by_a_drill_before_another(clock):
    failed = ExamResult(clock.now(), 150, 0.9954, 0.005, 0.003, 0.007, ("a habit",))
    journey = CourseProgress(SavedCourse(), clock.now(), 0.002, exams=(failed,))
    assert journey.has_faults_to_drill
    assert not replace(journey, drilled=clock.now() + timedelta(minutes=5)).has_faults_to_drill
