-- An inconclusive grade now has a field for what its learner may read. Version 1 showed learners the
-- messages that start with "It" or "Built", less the advice that is meant for the grader's owner.
UPDATE gradings
SET grade = json_set(
  grade,
  '$.learner_message',
  replace(grade ->> 'message', ' Close other programs, and grade it again.', '')
)
WHERE status = 'inconclusive'
  AND (grade ->> 'message' GLOB 'It *' OR grade ->> 'message' GLOB 'Built *');
