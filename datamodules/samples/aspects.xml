<sentences>
  <sentence>
    <text>The pasta was delicious, but the waiter was rude.</text>
    <aspectTerm term="pasta" polarity="positive" from="4" implicit_sentiment="False"/>
    <aspectTerm term="waiter" polarity="negative" from="33" implicit_sentiment="False"/>
  </sentence>
  <sentence>
    <text>We sat on the terrace and shared a wonderful paella.</text>
    <aspectTerm term="terrace" polarity="neutral" from="14" implicit_sentiment="True"/>
    <aspectTerm term="paella" polarity="positive" from="45" implicit_sentiment="False"/>
  </sentence>
  <sentence>
    <text>I would cross the city for their dumplings.</text>
    <aspectTerm term="dumplings" polarity="positive" from="33" implicit_sentiment="True"/>
  </sentence>
  <sentence>
    <text>The steak came back to the kitchen twice.</text>
    <aspectTerm term="steak" polarity="negative" from="4" implicit_sentiment="True"/>
  </sentence>
  <sentence>
    <text>Friendly staff and fair prices.</text>
    <aspectTerm term="staff" polarity="positive" from="9" implicit_sentiment="False"/>
    <aspectTerm term="prices" polarity="positive" from="24" implicit_sentiment="False"/>
  </sentence>
  <sentence>
    <text>The bread was stale and the butter tasted sour.</text>
    <aspectTerm term="bread" polarity="negative" from="4" implicit_sentiment="False"/>
    <aspectTerm term="butter" polarity="negative" from="28" implicit_sentiment="False"/>
  </sentence>
  <sentence>
    <text>I had the salad and my sister had the soup.</text>
    <aspectTerm term="salad" polarity="neutral" from="10" implicit_sentiment="True"/>
    <aspectTerm term="soup" polarity="neutral" from="38" implicit_sentiment="True"/>
  </sentence>
  <sentence>
    <text>Our server remembered every order without writing it down.</text>
    <aspectTerm term="server" polarity="positive" from="4" implicit_sentiment="True"/>
  </sentence>
  <sentence>
    <text>We waited fifty minutes for a table.</text>
    <aspectTerm term="table" polarity="negative" from="30" implicit_sentiment="True"/>
  </sentence>
  <sentence>
    <text>The wine list is average, though the cocktails are excellent.</text>
    <aspectTerm term="wine list" polarity="neutral" from="4" implicit_sentiment="False"/>
    <aspectTerm term="cocktails" polarity="positive" from="37" implicit_sentiment="False"/>
  </sentence>
  <sentence>
    <text>Not a crumb of the cheesecake was left.</text>
    <aspectTerm term="cheesecake" polarity="positive" from="19" implicit_sentiment="True"/>
  </sentence>
  <sentence>
    <text>I needed three glasses of water after the ramen.</text>
    <aspectTerm term="ramen" polarity="negative" from="42" implicit_sentiment="True"/>
  </sentence>
  <sentence>
    <text>They serve lunch from noon until three.</text>
    <aspectTerm term="lunch" polarity="neutral" from="11" implicit_sentiment="True"/>
  </sentence>
  <sentence>
    <text>The music was painfully loud at the bar.</text>
    <aspectTerm term="music" polarity="negative" from="4" implicit_sentiment="False"/>
    <aspectTerm term="bar" polarity="neutral" from="36" implicit_sentiment="True"/>
  </sentence>
  <sentence>
    <text>A cosy dining room with a mediocre menu.</text>
    <aspectTerm term="dining room" polarity="positive" from="7" implicit_sentiment="False"/>
    <aspectTerm term="menu" polarity="negative" from="35" implicit_sentiment="False"/>
  </sentence>
  <sentence>
    <text>The coffee is okay, nothing more.</text>
    <aspectTerm term="coffee" polarity="neutral" from="4" implicit_sentiment="False"/>
  </sentence>
  <sentence>
    <text>My father asked for the recipe of the stew.</text>
    <aspectTerm term="stew" polarity="positive" from="38" implicit_sentiment="True"/>
  </sentence>
  <sentence>
    <text>There was a hair in my omelette.</text>
    <aspectTerm term="omelette" polarity="negative" from="23" implicit_sentiment="True"/>
  </sentence>
  <sentence>
    <text>We paid the bill by card.</text>
    <aspectTerm term="bill" polarity="neutral" from="12" implicit_sentiment="True"/>
  </sentence>
  <sentence>
    <text>The fish was perfectly fresh, and the chips were ordinary.</text>
    <aspectTerm term="fish" polarity="positive" from="4" implicit_sentiment="False"/>
    <aspectTerm term="chips" polarity="neutral" from="38" implicit_sentiment="False"/>
  </sentence>
  <sentence>
    <text>You could sole a shoe with that pork chop.</text>
    <aspectTerm term="pork chop" polarity="negative" from="32" implicit_sentiment="True"/>
  </sentence>
  <sentence>
    <text>The owner walked us to our car with an umbrella.</text>
    <aspectTerm term="owner" polarity="positive" from="4" implicit_sentiment="True"/>
  </sentence>
  <sentence>
    <text>Terrible service ruined a lovely dinner.</text>
    <aspectTerm term="service" polarity="negative" from="9" implicit_sentiment="False"/>
    <aspectTerm term="dinner" polarity="positive" from="33" implicit_sentiment="False"/>
  </sentence>
  <sentence>
    <text>The portions are standard for the area.</text>
    <aspectTerm term="portions" polarity="neutral" from="4" implicit_sentiment="False"/>
  </sentence>
  <sentence>
    <text>I ordered a second plate of the oysters straight away.</text>
    <aspectTerm term="oysters" polarity="positive" from="32" implicit_sentiment="True"/>
  </sentence>
  <sentence>
    <text>The toilets had not seen a mop in weeks.</text>
    <aspectTerm term="toilets" polarity="negative" from="4" implicit_sentiment="True"/>
  </sentence>
  <sentence>
    <text>The menu is written on a board by the door.</text>
    <aspectTerm term="menu" polarity="neutral" from="4" implicit_sentiment="True"/>
  </sentence>
  <sentence>
    <text>Great pizza, awful delivery.</text>
    <aspectTerm term="pizza" polarity="positive" from="6" implicit_sentiment="False"/>
    <aspectTerm term="delivery" polarity="negative" from="19" implicit_sentiment="False"/>
  </sentence>
  <sentence>
    <text>The rice was neither good nor bad.</text>
    <aspectTerm term="rice" polarity="neutral" from="4" implicit_sentiment="False"/>
  </sentence>
  <sentence>
    <text>The curry took me back to my grandmother's kitchen.</text>
    <aspectTerm term="curry" polarity="positive" from="4" implicit_sentiment="True"/>
  </sentence>
  <sentence>
    <text>Half of my burger was still frozen.</text>
    <aspectTerm term="burger" polarity="negative" from="11" implicit_sentiment="True"/>
  </sentence>
  <sentence>
    <text>We ordered tea while we looked at the desserts.</text>
    <aspectTerm term="tea" polarity="neutral" from="11" implicit_sentiment="True"/>
    <aspectTerm term="desserts" polarity="neutral" from="38" implicit_sentiment="True"/>
  </sentence>
  <sentence>
    <text>The view is stunning and the chairs are uncomfortable.</text>
    <aspectTerm term="view" polarity="positive" from="4" implicit_sentiment="False"/>
    <aspectTerm term="chairs" polarity="negative" from="29" implicit_sentiment="False"/>
  </sentence>
  <sentence>
    <text>The decor is plain and unremarkable.</text>
    <aspectTerm term="decor" polarity="neutral" from="4" implicit_sentiment="False"/>
  </sentence>
  <sentence>
    <text>Even my fussy son finished his noodles.</text>
    <aspectTerm term="noodles" polarity="positive" from="31" implicit_sentiment="True"/>
  </sentence>
  <sentence>
    <text>The manager rolled his eyes when we asked for a fork.</text>
    <aspectTerm term="manager" polarity="negative" from="4" implicit_sentiment="True"/>
  </sentence>
  <sentence>
    <text>The lamb comes with potatoes.</text>
    <aspectTerm term="lamb" polarity="neutral" from="4" implicit_sentiment="True"/>
    <aspectTerm term="potatoes" polarity="neutral" from="20" implicit_sentiment="True"/>
  </sentence>
  <sentence>
    <text>Tender ribs in a bland sauce.</text>
    <aspectTerm term="ribs" polarity="positive" from="7" implicit_sentiment="False"/>
    <aspectTerm term="sauce" polarity="negative" from="23" implicit_sentiment="False"/>
  </sentence>
  <sentence>
    <text>The breakfast was so-so.</text>
    <aspectTerm term="breakfast" polarity="neutral" from="4" implicit_sentiment="False"/>
  </sentence>
  <sentence>
    <text>One sandwich fed the two of us for a whole day.</text>
    <aspectTerm term="sandwich" polarity="positive" from="4" implicit_sentiment="True"/>
  </sentence>
  <sentence>
    <text>I could have bought a bicycle for the price of that lobster.</text>
    <aspectTerm term="lobster" polarity="negative" from="52" implicit_sentiment="True"/>
  </sentence>
  <sentence>
    <text>There is a garden behind the kitchen.</text>
    <aspectTerm term="garden" polarity="neutral" from="11" implicit_sentiment="True"/>
    <aspectTerm term="kitchen" polarity="neutral" from="29" implicit_sentiment="True"/>
  </sentence>
  <sentence>
    <text>The hostess was charming.</text>
    <aspectTerm term="hostess" polarity="positive" from="4" implicit_sentiment="False"/>
  </sentence>
  <sentence>
    <text>Greasy pancakes and watery juice.</text>
    <aspectTerm term="pancakes" polarity="negative" from="7" implicit_sentiment="False"/>
    <aspectTerm term="juice" polarity="negative" from="27" implicit_sentiment="False"/>
  </sentence>
  <sentence>
    <text>The beer is the usual kind.</text>
    <aspectTerm term="beer" polarity="neutral" from="4" implicit_sentiment="False"/>
  </sentence>
  <sentence>
    <text>We booked next week's brunch before we left.</text>
    <aspectTerm term="brunch" polarity="positive" from="22" implicit_sentiment="True"/>
  </sentence>
  <sentence>
    <text>We ate with our coats on because of the heating.</text>
    <aspectTerm term="heating" polarity="negative" from="40" implicit_sentiment="True"/>
  </sentence>
  <sentence>
    <text>My friend chose the set menu.</text>
    <aspectTerm term="set menu" polarity="neutral" from="20" implicit_sentiment="True"/>
  </sentence>
  <sentence>
    <text>The sushi here is the best in town.</text>
    <aspectTerm term="sushi" polarity="positive" from="4" implicit_sentiment="False"/>
  </sentence>
  <sentence>
    <text>The fries were soggy, but the milkshake was heavenly.</text>
    <aspectTerm term="fries" polarity="negative" from="4" implicit_sentiment="False"/>
    <aspectTerm term="milkshake" polarity="positive" from="30" implicit_sentiment="False"/>
  </sentence>
</sentences>
