<resources>
    <string name="app_name">"Ultimate Tic-Tac-Toe"</string>
    <string name="main_activity_title">"Ultimate Tic-Tac-Toe"</string>
</resources>