-- A pupil's socket is listed from its hello, so that a teacher on any node sees who is here. NULL until it says.
ALTER TABLE looking ALTER COLUMN looking DROP NOT NULL;
